<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.feeds">
  <uses-permission android:name="android.permission.INTERNET" />
  <application android:label="feeds" android:usesCleartextTraffic="true"
      android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
