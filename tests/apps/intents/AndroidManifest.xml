<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.intents">
  <application android:label="intents" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".LinkActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:scheme="shop" android:host="orders" android:pathPattern="/open/.*" />
      </intent-filter>
    </activity>
    <activity android:name=".TicketActivity" android:exported="true" />
    <activity android:name=".HiddenActivity" />
    <activity android:name=".DetailActivity" />
    <receiver android:name=".Components$Alarm" android:exported="true" />
    <service android:name=".Components$Sync" android:exported="true" />
    <provider android:name=".Components$Rows" android:authorities="fixture.rows" android:exported="true" />
  </application>
</manifest>
