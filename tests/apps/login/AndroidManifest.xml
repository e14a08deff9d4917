<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.login">
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="login" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".LoginActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".InboxActivity" />
    <activity android:name=".FoldersActivity" />
    <activity android:name=".BillingActivity" />
  </application>
</manifest>
