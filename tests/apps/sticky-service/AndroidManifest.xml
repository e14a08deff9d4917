<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.stickyservice">
  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="33" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE" />
  <application android:label="sticky-service" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <service android:name=".Recorder" android:exported="false" />
  </application>
</manifest>
