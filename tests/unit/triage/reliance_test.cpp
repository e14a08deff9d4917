#include "triage/reliance.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

class RelianceTest : public testing::Test {
 protected:
  // `crashes` tells which other steps show the bug too.
  Reliance reliance(const std::string& exception, std::vector<Event> events,
                    const std::function<bool(const Sequence&)>& crashes) {
    const Signature signature{.id = "1", .violation = {.chain = {{exception}}}};
    const Sequence steps{
        .device = {.provisions = {.simulated_internet = true, .invented_answers = true}},
        .events = std::move(events)};
    const Replay shown{.taken = {steps}, .signature = signature, .made_up_endpoints = endpoints};
    return reliance_of(shown, signature, [&](const Sequence& other) {
      Replay result;
      if (crashes(other)) result.signature = signature;
      if (other.device.provisions.invented_answers) result.made_up_endpoints = {"GET a/list"};
      return result;
    });
  }

  static bool with_invention(const Sequence& steps) {
    return steps.device.provisions.invented_answers;
  }
  static bool with_every_step(const Sequence& steps) {
    return with_invention(steps) && !steps.events.empty();
  }

  std::set<std::string> endpoints{"GET a/list"};
  std::string null = "java.lang.NullPointerException";
  Event failure = Event::server("GET a/other", {Fault::Kind::status, 500});
  Event rotation = Event::configure({.landscape = true});
};

TEST_F(RelianceTest, ACrashThatNeedsInventedAnswersIsJudgedByItsKind) {
  EXPECT_EQ(reliance(null, {}, [](const Sequence&) { return true; }), Reliance::independent);
  EXPECT_EQ(reliance(null, {}, with_invention), Reliance::values);
  EXPECT_EQ(reliance("java.lang.IllegalStateException", {}, with_invention), Reliance::unclear);
  EXPECT_EQ(reliance("java.lang.SecurityException", {}, with_invention), Reliance::way);
}

TEST_F(RelianceTest, AFaultIsToBlameOnlyIfTheSameAnswersDoNoHarmWithoutIt) {
  EXPECT_EQ(reliance(null, {failure}, with_every_step), Reliance::fault);
  EXPECT_EQ(reliance(null, {failure}, with_invention), Reliance::values);
  endpoints.insert("GET b/fallback");
  EXPECT_EQ(reliance(null, {failure}, with_every_step), Reliance::values);
}

TEST_F(RelianceTest, AnInterruptionIsToBlameUnlessTheCrashIsAboutData) {
  EXPECT_EQ(reliance(null, {rotation}, with_every_step), Reliance::way);
  EXPECT_EQ(reliance("java.lang.NumberFormatException", {rotation}, with_every_step),
            Reliance::values);
}

TEST_F(RelianceTest, ANullIsCertainOnlyIfTheSchemaAllowsIt) {
  Fault fault{Fault::Kind::value, 0, "/name", "null"};
  EXPECT_EQ(reliance(null, {Event::server("GET a/list", fault)}, with_every_step),
            Reliance::odd_answer);
  fault.in_schema = true;
  EXPECT_EQ(reliance(null, {Event::server("GET a/list", fault)}, with_every_step), Reliance::fault);
}

}  // namespace
}  // namespace capuchin
