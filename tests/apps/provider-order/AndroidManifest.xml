<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.providerorder">
  <application android:label="provider-order" android:name=".App" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <provider android:name=".StartupProvider" android:authorities="fixture.providerorder" />
    <provider android:name=".StartupProvider$Remote" android:authorities="fixture.providerorder.remote" android:process=":remote" />
  </application>
</manifest>
