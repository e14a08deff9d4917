<?xml version="1.0" encoding="utf-8"?>
<!-- What the Gradle plugins of Google's services and Crashlytics would write, for no account. -->
<resources xmlns:tools="http://schemas.android.com/tools"
    tools:keep="@string/google_*,@string/project_id,@string/com.google.firebase.*">
  <string name="google_app_id">1:1:android:0000000000000000</string>
  <string name="google_api_key">A00000000000000000000000000000000000000</string>
  <string name="project_id">example-shop</string>
  <string name="com.google.firebase.crashlytics.mapping_file_id">00000000000000000000000000000000</string>
  <string name="firebase_database_url" translatable="false">https://example-default-rtdb.firebaseio.com</string>
</resources>
