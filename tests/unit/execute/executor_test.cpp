#include "execute/executor.h"

#include <gtest/gtest.h>

#include "fakes/fake_device.h"

namespace capuchin {
namespace {

using fakes::AppState;
using fakes::tap;

std::vector<fakes::Widget> buttons(AppState& state) {
  return {{"Idle", [] {}},
          {"Boom", [&state] { state.crash_in("boom"); }},
          {"Die", [] { throw DeviceLost("the worker died"); }},
          {"Quit",
           [&state] { state.violations = {{.kind = FindingKind::exit, .chain = {{"Exit"}}}}; }}};
}

class ExecutorTest : public testing::Test {
 protected:
  Reached reach(const std::vector<Event>& prefix, MissPolicy policy) {
    executor.install({});
    return executor.reach(prefix, policy,
                          [this](const Event& event) { return executor.step(event); });
  }

  fakes::FakeDevice device{buttons};
  AppCode code = fakes::app_code();
  Executor::Observer nobody;
  Executor executor{device, code, nobody};
};

TEST_F(ExecutorTest, ToleratesOnlySoManyMissesInARow) {
  const std::vector prefix{tap("Gone"), tap("Idle"), tap("Gone"), tap("Gone"), tap("Idle")};
  EXPECT_EQ(reach(prefix, stop_at_a_miss).steps, 0);
  EXPECT_EQ(reach(prefix, {1}).steps, 3);
  EXPECT_TRUE(reach(prefix, skip_misses).is_whole());
  EXPECT_EQ(executor.trace().length(), 2);
}

TEST_F(ExecutorTest, ACrashEndsTheRun) {
  const Reached reached = reach({tap("Boom"), tap("Idle")}, skip_misses);
  EXPECT_EQ(reached.steps, 1);
  EXPECT_EQ(reached.result, StepResult::crashed);
  EXPECT_EQ(executor.signatures().at(0).message, "boom");
  EXPECT_EQ(executor.step(tap("Idle")), StepResult::refused);
}

TEST_F(ExecutorTest, GoesOnAfterAViolationThatIsNotFatal) {
  reach({tap("Quit")}, stop_at_a_miss);
  EXPECT_EQ(executor.signatures().at(0).violation.kind, FindingKind::exit);
  EXPECT_EQ(executor.step(tap("Idle")), StepResult::taken);
  EXPECT_TRUE(executor.signatures().empty());
}

TEST_F(ExecutorTest, ALostDeviceIsALimitAndNoFinding) {
  EXPECT_EQ(reach({tap("Die")}, skip_misses).result, StepResult::lost);
  EXPECT_EQ(executor.limit(), "the worker died");
  EXPECT_TRUE(executor.signatures().empty());
}

}  // namespace

}  // namespace capuchin
