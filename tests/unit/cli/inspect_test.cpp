#include "cli/commands/inspect.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "base/error.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

// One class, which defines one method and calls another.
std::string sample_dex() {
  return assembled(R"(
      .class public Lorg/example/Main;
      .super Landroid/app/Activity;
      .method public constructor <init>()V
        .registers 1
        invoke-direct {p0}, Landroid/app/Activity;-><init>()V
        return-void
      .end method)");
}

const std::string sample_manifest = manifest_xml(R"(
    <uses-permission android:name="android.permission.CAMERA"/>
    <application android:label="@string/label">
      <activity android:name=".Main"/>
      <activity-alias android:name=".Icon" android:targetActivity=".Main">
        <intent-filter>
          <action android:name="android.intent.action.MAIN"/>
          <category android:name="android.intent.category.LAUNCHER"/>
        </intent-filter>
        <intent-filter><action android:name="a.VIEW"/><data android:scheme="geo"/></intent-filter>
      </activity-alias>
    </application>)");
const Files sample_values{{"values", R"(<string name="label">Notes\u001b[2J\u009b</string>)"}};

std::string inspected(const TestApk& apk, bool json) {
  std::ostringstream out;
  inspect(read_apk(apk.write()), {}, json, out);
  return out.str();
}

TEST(Inspect, PrintsTheAppAsTextAndAsJson) {
  TestApk apk(sample_manifest, sample_values);
  apk.files["classes.dex"] = sample_dex();
  apk.files["lib/x86/lib\xff.so"] = "";

  const std::string text = inspected(apk, false);
  EXPECT_THAT(text, HasSubstr("Launchers:\n  org.example.Icon\n"));
  EXPECT_THAT(text, HasSubstr("classes.dex: version 038, 1 class, 1 method\n"));
  EXPECT_THAT(text, HasSubstr("activity-alias org.example.Icon -> org.example.Main, exported\n"));
  EXPECT_THAT(text, HasSubstr("data scheme=geo\n"));

  const std::string json = inspected(apk, true);
  const nlohmann::json app = nlohmann::json::parse(json);
  EXPECT_EQ(app.at("label"), "Notes\x1b[2J\u009b");
  EXPECT_EQ(app.at("permissions").dump(), R"(["android.permission.CAMERA"])");
  EXPECT_EQ(app.at("dex").dump(),
            R"([{"classes":1,"method_ids":2,"methods":1,"name":"classes.dex","version":38}])");
  EXPECT_EQ(app.at("native_libraries").at(0).at("name"), "lib\uFFFD.so");
  EXPECT_EQ(app.at("components").at(1).at("filters").at(1).at("data").dump(),
            R"([{"scheme":"geo"}])");

  for (const char* control : {"\x1b", "\u009b"}) EXPECT_THAT(text + json, Not(HasSubstr(control)));
}

TEST(Inspect, NamesADamagedDexFile) {
  const TestApk apk(manifest_xml(""));
  EXPECT_THAT([&] { inspected(apk, false); },
              ThrowsMessage<BadInput>(HasSubstr("app.apk: classes.dex: ")));
}

}  // namespace
}  // namespace capuchin::testing
