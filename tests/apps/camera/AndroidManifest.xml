<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.camera">
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="camera" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true" android:screenOrientation="portrait">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
