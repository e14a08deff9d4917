#include <gmock/gmock.h>

#include <sstream>

#include "cli/commands/replay_command.h"
#include "cli/commands/test_command.h"
#include "cli/values.h"

namespace capuchin {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Values, TimeNeedsAUnit) {
  EXPECT_EQ(parse_time("90s").count(), 90);
  EXPECT_EQ(parse_time("5m").count(), 300);
  EXPECT_EQ(parse_time("1.5h").count(), 5400);
  for (const char* bad : {"", "5", "s", "0s", "-1s", "5ms", "infs", "nans", "5 m"}) {
    EXPECT_THROW(parse_time(bad), BadInput) << bad;
  }
}

TEST(Values, NumbersAreWholeAndInRange) {
  EXPECT_EQ(parse_number("--jobs", "08", 1, 8), 8);
  for (const char* bad : {"", "0", "9", "-1", "1.5", "2x", "99999999999999999999"}) {
    EXPECT_THROW(parse_number("--jobs", bad, 1, 8), BadInput) << bad;
  }
}

TEST(Values, StrategiesMustExist) {
  EXPECT_THAT(parse_strategies("monkey,guided,monkey"), testing::ElementsAre("monkey", "guided"));
  for (const char* bad : {"", "guided,", "clever"}) {
    EXPECT_THROW(parse_strategies(bad), BadInput) << bad;
  }
}

TEST(Jobs, FitTheCoresAndTheMemory) {
  constexpr std::uint64_t gigabyte = std::uint64_t{1} << 30;
  EXPECT_EQ(jobs_that_fit(2, 24 * gigabyte), 2);
  EXPECT_EQ(jobs_that_fit(16, 6 * gigabyte), 3);
  EXPECT_EQ(jobs_that_fit(16, gigabyte), 1);
  EXPECT_EQ(jobs_that_fit(16, std::nullopt), 1);
}

class TellReplay : public testing::Test {
 protected:
  ExitCode tell(std::size_t steps_taken, const std::string& crash, const std::string& limit = "") {
    Replay result{.taken = {saved.sequence}, .limit = limit};
    result.taken.sequence.events.resize(steps_taken);
    result.taken.hashes.assign(steps_taken, {.content = 7});
    result.steps_done = result.taken.sequence.events.size();
    if (!crash.empty()) result.signature = Signature{.id = crash};
    return tell_replay(saved, result, out);
  }

  SavedFinding saved{.id = "same",
                     .sequence = {.events = {Event::wait(1000), Event::press(keycode::back)}}};
  std::ostringstream out;
};

TEST_F(TellReplay, FailsOnlyForTheSameCrash) {
  EXPECT_EQ(tell(2, "same"), ExitCode::bugs_found);
  EXPECT_EQ(tell(1, "same"), ExitCode::bugs_found);
  EXPECT_EQ(tell(2, ""), ExitCode::passed);
  EXPECT_EQ(tell(2, "other"), ExitCode::passed);
  EXPECT_THAT(out.str(), HasSubstr("but another does: other"));
}

TEST_F(TellReplay, NamesTheFirstScreenThatDiffers) {
  saved.screens = {std::nullopt, 7};
  tell(2, "same");
  EXPECT_THAT(out.str(), testing::Not(HasSubstr("differs")));

  saved.screens = {7, 8};
  EXPECT_EQ(tell(2, "same"), ExitCode::bugs_found);
  EXPECT_THAT(out.str(), HasSubstr("differs from the recorded one at step 2 (Press Back)"));
}

TEST_F(TellReplay, NamesTheStepThatCouldNotBeTaken) {
  const auto names_it = ThrowsMessage<Error>(HasSubstr("step 2 (Press Back)"));
  EXPECT_THAT([&] { tell(1, ""); }, names_it);
  EXPECT_THAT([&] { tell(1, "other"); }, names_it);
  EXPECT_THAT([&] { tell(2, "", "the worker died"); }, names_it);
}

}  // namespace
}  // namespace capuchin
