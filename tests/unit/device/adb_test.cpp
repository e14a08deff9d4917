#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "device/adb/client/adb_server.h"
#include "device/adb/deaths.h"
#include "device/adb/drivers/dumps.h"
#include "device/adb/install_advice.h"
#include "device/adb/manners.h"
#include "device/adb/phone_screen.h"
#include "model/events/porting.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string refusal(const std::vector<Attached>& attached, const std::string& wanted) {
  try {
    choose_devices(attached, wanted);
    return {};
  } catch (const BadInput& error) {
    return error.what();
  }
}

TEST(Adb, SaysWhatToDoAboutEachDevice) {
  const std::vector<Attached> two{{"a", "device"}, {"b", "device"}};
  EXPECT_THAT(choose_devices(two, "all"), ElementsAre("a", "b"));
  EXPECT_THAT(choose_devices(two, "b"), ElementsAre("b"));
  EXPECT_THAT(refusal(two, "any"), HasSubstr("one of a, b"));
  EXPECT_THAT(refusal(two, "c"), HasSubstr("no device c"));
  EXPECT_THAT(refusal({}, "any"), HasSubstr("USB debugging"));
  EXPECT_THAT(refusal({{"a", "unauthorized"}}, "any"), HasSubstr("Allow USB debugging"));
  EXPECT_THAT(refusal({{"a", "offline"}}, "a"), HasSubstr("adb reconnect"));
  EXPECT_THAT(refusal({{"a", "no permissions (user in plugdev group)"}}, "a"), HasSubstr("udev"));
}

TEST(Adb, GoesByTheCodeOfAnInstallsFailure) {
  EXPECT_THAT(std::string(install_advice("Failure [INSTALL_PARSE_FAILED_NO_CERTIFICATES: x]")),
              HasSubstr("not signed"));
  EXPECT_THAT(std::string(install_advice("Failure [INSTALL_FAILED_NO_MATCHING_ABIS]")),
              HasSubstr("processors"));
  EXPECT_THAT(std::string(install_advice("Failure [-99]")), HasSubstr("by hand"));
}

TEST(Adb, ReadsCrashesThatAreMixedInTheLog) {
  const std::vector<LoggedDeath> deaths = deaths_in(
      "01-02 03:04:05.006    70    70 E AndroidRuntime: FATAL EXCEPTION: main\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: Process: a.b, PID: 70\n"
      "01-02 03:04:05.007    90    90 F DEBUG   : *** *** *** ***\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: x.Outer: one\r\n"
      "01-02 03:04:05.007    90    90 F DEBUG   : pid: 8, tid: 9, name: Pool 1  >>> c.d:side <<<\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: two\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: \tat a.b.C.<init>(C.java:4)\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: \tSuppressed: x.Aside\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: \t\tat a.b.D.no(D.java:1)\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: Caused by: x.Inner\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: \tat a.b.E.go(Native Method)\n"
      "01-02 03:04:05.006    70    70 E AndroidRuntime: \t... 1 more\n"
      "01-02 03:04:05.007    90    90 F DEBUG   : signal 11 (SIGSEGV), code 1, fault addr 0x0\n"
      "01-02 03:04:05.007    90    90 F DEBUG   :   #00 pc 001f  /data/app/c/libx.so (f(int)+8) "
      "(BuildId: ab)\n"
      "01-02 03:04:05.007    90    90 F DEBUG   :   #01 pc 002f  /system/lib/libc.so (BuildId: "
      "cd)\n"
      "01-02 03:04:09.000     5     6 I am_anr  : [0,70,e.f,1234,Input dispatching timed out]\n");
  ASSERT_EQ(deaths.size(), 3);
  EXPECT_EQ(deaths[0].process + deaths[1].process + deaths[2].process, "a.bc.d:sidee.f");
  const Crash java = crash_of(deaths[0].death);
  EXPECT_EQ(java.chain.at(0).message, "one\ntwo");
  EXPECT_EQ(java.chain.at(0).frames.size(), 1);
  EXPECT_EQ(java.chain.at(1).frames.at(0).file, "");
  EXPECT_EQ(java.chain.at(1).frames.at(1).line, 4);
  const Crash native = crash_of(deaths[1].death);
  EXPECT_EQ(native.thread + native.chain.at(0).class_name, "Pool 1SIGSEGV");
  EXPECT_EQ(native.chain.at(0).frames.at(0).method, "f(int)");
  EXPECT_TRUE(native.chain.at(0).frames.at(0).in_apk);
  EXPECT_EQ(native.chain.at(0).frames.at(1).method, "");
  EXPECT_TRUE(crash_of(deaths[2].death).is_hang);
}

TEST(Adb, TakesTheOverrideOfTheSize) {
  EXPECT_EQ(size_in("Physical size: 1440x2960\nOverride size: 1080x2220\n"), (Point{1080, 2220}));
  EXPECT_EQ(size_in("Can't find service: window"), std::nullopt);
}

Screen dumped(const std::string& activity) {
  Screen raw = screen_in(R"(<hierarchy rotation="0">
    <node class="android.widget.FrameLayout" package="a.b" bounds="[0,0][1000,2000]">
      <node class="android.widget.ListView" enabled="true" clickable="true" bounds="[0,100][1000,900]">
        <node class="android.widget.TextView" resource-id="a.b:id/name" enabled="true" text="MILK" bounds="[0,100][1000,200]"/>
      </node>
      <node class="android.widget.ImageButton" enabled="true" clickable="true" bounds="[0,1800][200,2000]"/>
      <node class="android.widget.ImageButton" enabled="true" clickable="true" bounds="[800,1800][1000,2000]"/>
    </node></hierarchy>)",
                         {1000, 2000}, "a.b");
  raw.activity = activity;
  return tidied(raw, "a.b", "home");
}

TEST(Adb, KeepsNoWindowOfAnotherApp) {
  EXPECT_EQ(dumped("a.b/.Main").activity, "a.b.Main");
  EXPECT_EQ(dumped("home/.Main").owner, ScreenOwner::home);
  EXPECT_EQ(dumped("mail/.Inbox").owner, ScreenOwner::other_app);
  EXPECT_TRUE(dumped("mail/.Inbox").windows.empty());
}

TEST(Adb, FindsTheTargetsOfAnotherBackEndOnALargerScreen) {
  const auto found = [](const Selector& target) {
    const Sequence steps{.device = {.width = 500, .height = 1000},
                         .events = {{.kind = EventKind::tap, .target = target}}};
    const Selector moved = ported(steps, {.width = 1000, .height = 2000}).events[0].target.value();
    return find(moved, dumped("a.b/.Main"), EventKind::tap).value_or(NodeRef()).node;
  };
  EXPECT_EQ(found({.class_name = "x.Fancy", .id = "name", .label = "Milk"}), 2);
  EXPECT_EQ(found({.class_name = "x.Fab", .bounds = {400, 900, 500, 1000}}), 4);
  EXPECT_EQ(found({.class_name = "x.Fancy", .label = "Eggs"}), 0);
}

TEST(Adb, TouchesOnlyTheApp) {
  const auto may = [](const Event& event, const char* front = "a.b/.Main") {
    return is_mannerly(event, dumped(front), 320);
  };
  const Event tap{.kind = EventKind::tap, .points = {{500, 500}}};
  EXPECT_TRUE(may(tap));
  EXPECT_FALSE(may(tap, "mail/.Inbox"));
  EXPECT_FALSE(may({.kind = EventKind::swipe, .points = {{500, 5}, {500, 900}}}));
  EXPECT_FALSE(may(Event::press(keycode::call)));
  EXPECT_FALSE(may(Event::press(keycode::enter), "mail/.Inbox"));
  EXPECT_TRUE(may(Event::press(keycode::back), "mail/.Inbox"));
  EXPECT_FALSE(may(Event::configure({.network = NetworkKind::none})));
}

}  // namespace
}  // namespace capuchin
