#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::Each;
using testing::Field;
using testing::HasSubstr;
using namespace std::chrono_literals;

// The times are those of the fixture's clock, which only the fake devices move.
class TimeBoundTest : public CampaignTest {
 protected:
  TimeBoundTest() { config = {.time = 20s, .strategies = {"guided"}}; }

  static Widgets ten_crashes(AppState& state) {
    Widgets widgets;
    for (const char letter : std::string_view("abcdefghij"))
      widgets.push_back({{letter}, [&state, letter] { state.crash_in({letter}); }});
    return widgets;
  }

  double startup() const { return seconds_per_boot + seconds_per_event; }
};

TEST_F(TimeBoundTest, EveryFindingIsConfirmedThoughEachCannotHaveADeviceOfItsOwn) {
  seconds_per_boot = 5;
  seconds_per_event = 0.2;
  const Report report = run(ten_crashes);
  EXPECT_EQ(report.findings.size(), 10);
  EXPECT_THAT(report.findings, Each(Field(&Finding::verdict, Verdict::confirmed)));
  EXPECT_LE(now - startup(), 1.25 * 20 + 20);
}

TEST_F(TimeBoundTest, WithTimeToSpareEachHasItsOwnDeviceAndIsShortened) {
  seconds_per_boot = 0.1;
  seconds_per_event = 0.01;
  const Report report = run(ten_crashes);
  EXPECT_GT(devices, 10);
  EXPECT_THAT(report.findings, Each(Field(&Finding::minimized, true)));
  EXPECT_NEAR(report.seconds.exploring, 20, 0.1);
}

TEST_F(TimeBoundTest, ACrashThatCannotBeCheckedInTimeLeavesNoVerdict) {
  seconds_per_event = 0.1;
  const Report report = run([this](AppState& state) {
    if (devices > 1) now = now + 60;
    return ten_crashes(state);
  });
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(TimeBoundTest, ASlowStartTakesNothingFromExploring) {
  seconds_per_boot = 50;
  seconds_per_event = 0.1;
  const Report report = run([](AppState&) { return Widgets{{"Idle", [] {}}}; });
  EXPECT_NEAR(report.seconds.exploring, 20, 0.2);
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(TimeBoundTest, AStartThatTakesTooLongIsGivenUp) {
  seconds_per_boot = 100;
  seconds_per_event = 0.1;
  EXPECT_THAT(run(ten_crashes).reason, HasSubstr("did not start within 65 s"));
}

TEST_F(TimeBoundTest, TheReportComesWithinTenSecondsOfASigterm) {
  config = {.events = 10'000, .strategies = {"guided"}};
  seconds_per_event = 0.5;
  double signalled = 0;
  const Report report = run([&](AppState& state) {
    if (state.installs == 30 && !terminated.exchange(true)) {
      interruptions = 1;
      signalled = now;
    }
    return ten_crashes(state);
  });
  EXPECT_GT(signalled, 0);
  EXPECT_LE(now - signalled, 10);
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

}  // namespace
}  // namespace capuchin
