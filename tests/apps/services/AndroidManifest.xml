<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.services">
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
  <uses-permission android:name="android.permission.ACCESS_WIFI_STATE" />
  <uses-permission android:name="android.permission.CHANGE_NETWORK_STATE" />
  <uses-permission android:name="android.permission.VIBRATE" />
  <uses-permission android:name="android.permission.WAKE_LOCK" />
  <uses-permission android:name="android.permission.READ_SYNC_SETTINGS" />
  <uses-permission android:name="android.permission.WRITE_SYNC_SETTINGS" />
  <uses-permission android:name="android.permission.INTERNET" />
  <application android:label="services" android:theme="@android:style/Theme.Material.Light"
      android:localeConfig="@xml/locales">
    <property android:name="fixture.LEVEL" android:value="3" />
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.SEARCH" />
      </intent-filter>
      <meta-data android:name="android.app.searchable" android:resource="@xml/searchable" />
    </activity>
    <receiver android:name=".Scheduling$Alarms" android:exported="false" />
    <service android:name=".Scheduling$Jobs" android:exported="false"
        android:permission="android.permission.BIND_JOB_SERVICE" />
    <service android:name=".Accounts$Authenticator" android:exported="false">
      <intent-filter>
        <action android:name="android.accounts.AccountAuthenticator" />
      </intent-filter>
      <meta-data android:name="android.accounts.AccountAuthenticator"
          android:resource="@xml/authenticator" />
    </service>
  </application>
</manifest>
