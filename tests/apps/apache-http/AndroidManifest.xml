<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.apache">
  <application android:label="apache-http" android:theme="@android:style/Theme.Material.Light">
    <uses-library android:name="org.apache.http.legacy" android:required="false" />
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
