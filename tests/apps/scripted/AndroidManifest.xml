<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.scripted">
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="scripted" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".SteadyActivity" android:configChanges="orientation|screenSize|uiMode" />
  </application>
</manifest>
