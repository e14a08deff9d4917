#include "cli/run_level.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "cli/values.h"

namespace capuchin {
namespace {

Plan plan_on(const std::vector<std::string>& phones) {
  Plan plan;
  plan.phones.clear();
  for (const std::string& phone : phones) plan.phones.push_back(parse_phone(phone));
  return plan;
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
  Plan plan = plan_on({"dark", "api37"});
  plan.script.emplace();
  plan.baseline = {.sequences = {Sequence()}};
  EXPECT_EQ(settle_api_level(plan, 36), 37);
  EXPECT_EQ(plan.phones.front().api_level, 37);
  EXPECT_EQ(plan.script->device.api_level, 37);
  EXPECT_EQ(plan.baseline->sequences.front().device.api_level, 37);

  plan = plan_on({"api35", "api37"});
  EXPECT_THROW(settle_api_level(plan, 36), BadInput);
}

TEST(RunLevel, AnEarlierRunGoesOnAtItsOwn) {
  Plan plan = plan_on({"dark"});
  plan.earlier = {.report = {.api_level = 35}};
  EXPECT_EQ(settle_api_level(plan, 36), 35);
  plan.phones = {parse_phone("api36")};
  EXPECT_THROW(settle_api_level(plan, 36), BadInput);
}

}  // namespace
}  // namespace capuchin
