<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.launcheralias">
  <application android:label="launcher-alias" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" />
    <activity-alias android:name=".WinterIcon" android:targetActivity=".MainActivity"
        android:enabled="false" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity-alias>
    <activity-alias android:name=".SummerIcon" android:targetActivity=".MainActivity"
        android:enabled="true" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity-alias>
  </application>
</manifest>
