#pragma once

#include "unit/package/test_apk.h"

namespace capuchin::fuzz {

// Its manifest has one of everything, and refers to resources.
inline testing::Files sample_app() {
  const std::string manifest = testing::manifest_xml(R"(
      <uses-sdk android:minSdkVersion="21" android:targetSdkVersion="30"/>
      <uses-permission android:name="a.B" android:maxSdkVersion="28"/>
      <application android:label="@string/alias" android:name=".App">
        <activity android:name=".Main" android:enabled="@bool/on">
          <intent-filter>
            <action android:name="android.intent.action.MAIN"/>
            <category android:name="android.intent.category.LAUNCHER"/>
            <data android:scheme="a" android:host="@string/label" android:pathPattern="/.*"/>
          </intent-filter>
          <meta-data android:name="n" android:value="1.5"/>
        </activity>
        <activity-alias android:name=".Other" android:targetActivity=".Main"/>
        <provider android:name=".Rows" android:authorities="a;b"/>
      </application>)");
  return testing::TestApk(manifest, {{"values", R"(<string name="label">Läbel</string>
                              <string name="alias">@string/label</string><bool name="on">true</bool>
                              <style name="Look"><item name="android:text">a</item></style>)"},
                                     {"values-v21", R"(<bool name="on">false</bool>)"}})
      .files;
}

}  // namespace capuchin::fuzz
