<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.example.splitter">
  <application android:name=".SplitterApp" android:label="@string/app_name"
      android:icon="@drawable/ic_launcher" android:theme="@style/Splitter">
    <activity android:name=".ExpensesActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".AddExpenseActivity" android:label="@string/new_expense" />
    <activity android:name=".SettleActivity" android:label="@string/settle_up" />
  </application>
</manifest>
