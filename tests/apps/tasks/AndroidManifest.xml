<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.tasks">
  <application android:label="tasks" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Traced$A" />
    <activity android:name=".Traced$B" />
    <activity android:name=".Traced$Top" android:launchMode="singleTop" />
    <activity android:name=".Traced$Single" android:launchMode="singleTask" />
    <activity android:name=".Traced$Floating" android:theme="@android:style/Theme.Material.Dialog" />
    <activity android:name=".Traced$Wide" android:screenOrientation="landscape" />
  </application>
</manifest>
