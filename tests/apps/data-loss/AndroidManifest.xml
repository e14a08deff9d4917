<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.dataloss">
  <application android:label="data-loss" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".MainActivity$Form" />
    <activity android:name=".MainActivity$Question" />
    <activity android:name=".MainActivity$Wizard" />
    <activity android:name=".MainActivity$Options" />
  </application>
</manifest>
