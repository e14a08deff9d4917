#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

std::string main_filter(std::string_view category, std::string_view more = "") {
  return fmt::format(R"(<intent-filter><action android:name="android.intent.action.MAIN"/>
      <category android:name="android.intent.category.{}"/>{}</intent-filter>)",
                     category, more);
}

Manifest with_components(std::string_view components, std::string_view attributes = "",
                         int target_sdk = 29) {
  const std::string body =
      fmt::format(R"(<uses-sdk android:targetSdkVersion="{}"/><application {}>{}</application>)",
                  target_sdk, attributes, components);
  return TestApk(manifest_xml(body)).read().manifest;
}

std::vector<std::string> launcher_names(const Manifest& manifest) {
  std::vector<std::string> names;
  for (const Component& launcher : manifest.launchers()) names.push_back(launcher.name);
  return names;
}

// The manifest's strings are in UTF-16.
void replace_string(TestApk& apk, std::u16string_view from, std::u16string_view to) {
  const auto bytes = [](std::u16string_view text) {
    return std::string_view(reinterpret_cast<const char*>(text.data()), text.size() * 2);
  };
  std::string& xml = apk.files.at("AndroidManifest.xml");
  xml.replace(xml.find(bytes(from)), bytes(to).size(), bytes(to));
}

TestApk app_with_references() {
  const std::string body = fmt::format(R"(
      <uses-sdk android:minSdkVersion="21" android:targetSdkVersion="29"/>
      <uses-permission android:name="android.permission.CAMERA"/>
      <application android:name="App" android:label="@string/label" android:debuggable="true">
        <activity android:name=".Old" android:enabled="@bool/old">{0}</activity>
        <activity android:name=".Main" android:enabled="@bool/modern">{0}</activity>
      </application>)",
                                       main_filter("LAUNCHER"));
  return TestApk(
      manifest_xml(body, R"(android:versionCode="42" android:versionName="@string/version")"),
      {{"values", R"(<string name="label">Äffchen 猿</string><string name="version">1.2</string>
                     <bool name="old">true</bool><bool name="modern">false</bool>)"},
       {"values-de", R"(<string name="label">Affe</string>)"},
       {"values-v23", R"(<bool name="old">false</bool><bool name="modern">true</bool>)"}});
}

TEST(Manifest, AgreesWithAapt2) {
  const TestApk apk = app_with_references();
  const Manifest manifest = apk.read().manifest;
  const std::string badging = apk.dump("badging");
  for (const std::string& line :
       {fmt::format("package: name='{}' versionCode='{}' versionName='{}'", manifest.package,
                    manifest.version_code, manifest.version_name),
        fmt::format("\nsdkVersion:'{}'", manifest.min_sdk),
        fmt::format("targetSdkVersion:'{}'", manifest.target_sdk),
        fmt::format("application-label:'{}'", manifest.label),
        fmt::format("uses-permission: name='{}'", manifest.permissions.at(0)),
        fmt::format("launchable-activity: name='{}'", manifest.launchers().at(0).name)}) {
    EXPECT_THAT(badging, HasSubstr(line));
  }
}

TEST(Manifest, FollowsReferences) {
  const Manifest manifest = app_with_references().read().manifest;
  EXPECT_EQ(manifest.label, "Äffchen 猿");
  EXPECT_EQ(manifest.version_name, "1.2");
  EXPECT_EQ(manifest.application_class, "org.example.App");
  EXPECT_TRUE(manifest.debuggable);
  EXPECT_THAT(launcher_names(manifest), ElementsAre("org.example.Main"));
}

TEST(Manifest, KnowsAttributesByIdWhateverTheirNames) {
  TestApk apk = app_with_references();
  const Manifest before = apk.read().manifest;
  replace_string(apk, u"\4name", {u"\0\0", 2});  // the first unit is the length
  replace_string(apk, u"\7enabled", u"\7package");
  const Manifest after = apk.read().manifest;
  EXPECT_EQ(after.package, "org.example");
  EXPECT_EQ(after.components, before.components);
}

TEST(Manifest, HasAndroidsDefaultsForVersions) {
  const auto read = [](std::string_view body, std::string_view attributes = "") {
    return TestApk(manifest_xml(body, attributes)).read().manifest;
  };
  EXPECT_EQ(read("").target_sdk, 1);
  EXPECT_EQ(read(R"(<uses-sdk android:minSdkVersion="9"/>)").target_sdk, 9);
  EXPECT_EQ(read(R"(<uses-sdk android:minSdkVersion="Baklava"/>)").min_sdk, 10000);
  EXPECT_EQ(read("", R"(android:versionCode="2" android:versionCodeMajor="1")").version_code,
            0x100000002);
}

TEST(Manifest, ListsThePermissionsOfThisApiLevelOnce) {
  const TestApk apk(manifest_xml(R"(
      <uses-permission android:name="a.ALWAYS"/>
      <uses-permission android:name="a.OLD" android:maxSdkVersion="28"/>
      <uses-permission-sdk-23 android:name="a.NEW"/>
      <uses-permission android:name="a.ALWAYS"/>)"));
  EXPECT_THAT(apk.read().manifest.permissions, ElementsAre("a.ALWAYS", "a.NEW"));
}

TEST(Manifest, ReadsComponentsWithWhatTheyInherit) {
  const Manifest manifest = with_components(R"(
      <activity android:name=".View"><intent-filter android:priority="-5">
        <action android:name="a.VIEW"/><category android:name="c.DEFAULT"/>
        <data android:scheme="https" android:host="example.org" android:port="8443"/>
        <data android:path="/a" android:pathPrefix="/b" android:pathPattern="/c.*"
              android:mimeType="text/*"/>
      </intent-filter></activity>
      <activity-alias android:name="Alias" android:targetActivity=".View" android:exported="true"/>
      <service android:name="other.Work" android:permission="p.OWN" android:enabled="false"/>
      <receiver android:name=".Deaf"><intent-filter/></receiver>
      <provider android:name=".Store" android:authorities="one;two"
                android:writePermission="p.WRITE"/>)",
                                            R"(android:permission="p.APP")");
  const IntentFilter filter{
      .actions = {"a.VIEW"},
      .categories = {"c.DEFAULT"},
      .data = {{.scheme = "https", .host = "example.org", .port = "8443"},
               {.path = "/a", .path_prefix = "/b", .path_pattern = "/c.*", .mime_type = "text/*"}},
      .priority = -5};
  const std::vector<Component> expected{
      {.name = "org.example.View", .exported = true, .permission = "p.APP", .filters = {filter}},
      {.kind = ComponentKind::alias,
       .name = "org.example.Alias",
       .target = "org.example.View",
       .exported = true},
      {.kind = ComponentKind::service,
       .name = "other.Work",
       .enabled = false,
       .permission = "p.OWN"},
      {.kind = ComponentKind::receiver, .name = "org.example.Deaf", .permission = "p.APP"},
      {.kind = ComponentKind::provider,
       .name = "org.example.Store",
       .permission = "p.APP",
       .authorities = {"one", "two"},
       .read_permission = "p.APP",
       .write_permission = "p.WRITE"}};
  EXPECT_EQ(manifest.components, expected);
}

TEST(Manifest, ExportsTheProvidersOfOldApps) {
  const std::string provider = R"(<provider android:name=".P" android:authorities="p"/>)";
  EXPECT_TRUE(with_components(provider, "", 16).components.at(0).exported);
  EXPECT_FALSE(with_components(provider, "", 17).components.at(0).exported);
}

TEST(Manifest, RefusesAPackageNameThatCouldBeAPath) {
  TestApk apk(manifest_xml(""));
  replace_string(apk, u"org.example", u"../\n");
  EXPECT_THAT([&] { apk.read(); },
              ThrowsMessage<BadInput>(HasSubstr(R"("../\nexample" is not a package name)")));
}

TEST(Launchers, AreThoseThatAUserCanOpen) {
  const Manifest manifest = with_components(fmt::format(
      R"(<activity android:name=".Television">{1}</activity>
         <activity android:name=".Disabled" android:enabled="false">{0}</activity>
         <activity android:name=".Private" android:exported="false">{0}</activity>
         <activity android:name=".NeedsData">{2}</activity>
         <activity-alias android:name=".Off" android:targetActivity=".Private"
                         android:enabled="false">{0}</activity-alias>
         <activity-alias android:name=".On" android:targetActivity=".Disabled">{0}</activity-alias>
         <service android:name=".Service">{0}</service>
         <activity android:name=".Second">{0}</activity>)",
      main_filter("LAUNCHER"), main_filter("LEANBACK_LAUNCHER"),
      main_filter("LAUNCHER", R"(<data android:scheme="x"/>)")));
  EXPECT_THAT(launcher_names(manifest), ElementsAre("org.example.On", "org.example.Second"));
}

TEST(Launchers, FallBackOnAHomeScreenUnlessTheAppIsDisabled) {
  const std::string home =
      R"(<activity android:name=".Home">)" + main_filter("HOME") + "</activity>";
  EXPECT_THAT(launcher_names(with_components(home)), ElementsAre("org.example.Home"));
  EXPECT_THAT(with_components(home, R"(android:enabled="false")").launchers(), IsEmpty());
}

}  // namespace
}  // namespace capuchin::testing
