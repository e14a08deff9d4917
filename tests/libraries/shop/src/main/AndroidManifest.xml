<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application
      android:name=".ShopApplication"
      android:label="Shop"
      android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".BranchesActivity" />
    <activity android:name=".DeliveryActivity" />

    <!-- These ids and keys have the right form, and belong to no account. -->
    <meta-data
        android:name="com.google.android.gms.ads.APPLICATION_ID"
        android:value="ca-app-pub-0000000000000000~0000000000" />
    <meta-data android:name="com.google.android.geo.API_KEY" android:value="@string/google_api_key" />
    <meta-data android:name="io.sentry.dsn" android:value="https://none@sentry.invalid/1" />
  </application>
</manifest>
