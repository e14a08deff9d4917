#include "cli/run_level.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "cli/values.h"

namespace capuchin {
namespace {

RunConfig run_config_on(const std::vector<std::string>& phones) {
  RunConfig run_config;
  run_config.phones.clear();
  for (const std::string& phone : phones) run_config.phones.push_back(parse_phone(phone));
  return run_config;
}

TEST(RunLevel, IsTheTargetWithinTheRange) {
  EXPECT_EQ(usual_api_level(21, 28), 35);
  EXPECT_EQ(usual_api_level(21, 36), 36);
  EXPECT_EQ(usual_api_level(36, 0), 36);
  EXPECT_EQ(usual_api_level(21, 10000), 37);
}

TEST(RunLevel, OnlyAnEmbeddedLevelCanBeNamed) {
  EXPECT_EQ(parse_phone("dark,API 37").api_level, 37);
  for (const char* bad : {"api34", "api38", "api-34", "36"})
    EXPECT_THROW(parse_phone(bad), BadInput) << bad;
}

TEST(RunLevel, ALevelThatOnePhoneNamesHoldsForAllPhonesAndSteps) {
  RunConfig run_config = run_config_on({"dark", "api37"});
  run_config.script.emplace();
  run_config.baseline = {.sequences = {Sequence()}};
  EXPECT_EQ(settle_api_level(run_config, 36), 37);
  EXPECT_EQ(run_config.phones.front().api_level, 37);
  EXPECT_EQ(run_config.script->device.api_level, 37);
  EXPECT_EQ(run_config.baseline->sequences.front().device.api_level, 37);

  run_config = run_config_on({"api35", "api37"});
  EXPECT_THROW(settle_api_level(run_config, 36), BadInput);
}

TEST(RunLevel, AnEarlierRunGoesOnAtItsOwn) {
  RunConfig run_config = run_config_on({"dark"});
  run_config.earlier = {.report = {.api_level = 35}};
  EXPECT_EQ(settle_api_level(run_config, 36), 35);
  run_config.phones = {parse_phone("api36")};
  EXPECT_THROW(settle_api_level(run_config, 36), BadInput);
}

}  // namespace
}  // namespace capuchin
