<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.refusals">
  <uses-permission android:name="android.permission.INTERNET" />
  <application android:label="refusals" android:theme="@android:style/Theme.Material.Light"
      android:enableOnBackInvokedCallback="true">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Inner" android:exported="false">
      <intent-filter>
        <action android:name="fixture.INNER" />
        <category android:name="android.intent.category.DEFAULT" />
      </intent-filter>
    </activity>
  </application>
</manifest>
