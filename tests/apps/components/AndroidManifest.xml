<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.components">
  <application android:label="components" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <service android:name=".TracedService" />
    <receiver android:name=".TracedReceiver" android:exported="false">
      <intent-filter android:priority="5">
        <action android:name="fixture.PING" />
      </intent-filter>
    </receiver>
  </application>
</manifest>
