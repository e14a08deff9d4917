<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.answers">
  <application android:label="answers" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <provider android:name=".Photos" android:authorities="fixture.answers.photos"
        android:exported="false" android:grantUriPermissions="true" />
  </application>
</manifest>
