#include "search/input/values.h"

#include <gmock/gmock.h>

#include <set>

namespace capuchin {
namespace {

class ValuesTest : public testing::Test {
 protected:
  std::set<std::string> texts(Values& values, int count) {
    std::set<std::string> all;
    for (int round = 0; round < count; ++round)
      all.insert(values.text_for(typing, screen, random).text);
    return all;
  }

  Screen screen{
      .windows = {
          {.nodes = {{.text = "E-mail address"},
                     {.id = "login", .flags = Node::editable, .range = Range{.most = 50}}}}}};
  Action typing{.kind = ActionKind::type, .node = NodeRef{0, 1}, .key = 7};
  Random random{1};
};

TEST_F(ValuesTest, TheFirstSuitsTheCaptionAndLaterOnesAreHostileOrTheAppsOwn) {
  Values values({}, [] { return std::vector<std::string>{"admin"}; });
  EXPECT_THAT(texts(values, 1), testing::ElementsAre("user@example.com"));
  EXPECT_THAT(texts(values, 500), testing::IsSupersetOf({"", "admin", "مرحبا שלום"}));
}

TEST_F(ValuesTest, WithTheNetworkOpenOnlyARuleNamesARealHost) {
  Values values({}, [] { return std::vector<std::string>{"https://api.shop.com"}; });
  values.avoid_real_hosts();
  const std::set<std::string> typed = texts(values, 500);
  EXPECT_THAT(typed, testing::Contains("https://api.shop.com.invalid"));
  EXPECT_THAT(typed, testing::Each(testing::Not(testing::EndsWith(".com"))));
  Values ruled({{Pattern::glob("login"), "me@shop.com"}}, {});
  ruled.avoid_real_hosts();
  EXPECT_THAT(texts(ruled, 5), testing::ElementsAre("me@shop.com"));
}

TEST_F(ValuesTest, RulesGoByIdOrCaptionAndLeaveNoOtherChoice) {
  Values values({{Pattern::glob("LOG*"), "{1..2}"},
                 {Pattern::glob("e-mail*"), "{a..b}"},
                 {Pattern::glob("other"), "no"}},
                {});
  EXPECT_THAT(texts(values, 100), testing::ElementsAre("1", "2", "{a..b}"));
}

TEST_F(ValuesTest, ARuleForANumberStaysInItsRange) {
  EXPECT_EQ(Values({{Pattern::glob("login"), "20"}}, {}).number_for({0, 1}, screen, random), 20);
  EXPECT_EQ(Values({{Pattern::glob("login"), "99"}}, {}).number_for({0, 1}, screen, random), 50);
}

TEST_F(ValuesTest, WhatTheAppComparedWithComesNextWithItsNeighbours) {
  Values values({}, {});
  EXPECT_EQ(values.learn(typing.key, {"17", "4711", true}, Event::accept()), 3);
  EXPECT_EQ(values.learn(typing.key, {"23", "4711", true}, Event::accept()), 0);
  const Values::Text first = values.text_for(typing, screen, random);
  EXPECT_EQ(first.text, "4711");
  EXPECT_TRUE(first.check == Event::accept());
  EXPECT_THAT(texts(values, 2), testing::ElementsAre("4710", "4712"));
}

}  // namespace
}  // namespace capuchin
