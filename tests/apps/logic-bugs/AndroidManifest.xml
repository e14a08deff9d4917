<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.logicbugs">
  <application android:label="logic-bugs" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".MainActivity$Diary" />
    <activity android:name=".MainActivity$Player" />
    <activity android:name=".MainActivity$Radio" />
    <activity android:name=".MainActivity$Notes" />
    <activity android:name=".MainActivity$Drafts" />
    <activity android:name=".MainActivity$Shopping" />
  </application>
</manifest>
