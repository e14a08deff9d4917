<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.restless">
  <application android:label="restless" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:enabled="false" />
    <activity-alias android:name=".Icon" android:targetActivity=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity-alias>
  </application>
</manifest>
