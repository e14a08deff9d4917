<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="fixture.serviceonly">
  <application android:label="service-only" android:theme="@android:style/Theme.Material.Light">
    <service android:name=".SyncService" android:exported="true" />
  </application>
</manifest>
