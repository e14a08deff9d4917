#include "explore/disturb/disturb.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "explore/guided/guided.h"
#include "fakes/fake_device.h"

namespace capuchin {
namespace {

Trace way_of(std::size_t length) {
  TraceWriter writer({});
  for (std::size_t step = 0; step < length; ++step) writer.add(Event::wait(1), {});
  return writer.trace();
}

TEST(Stakes, GivesEachOutOnceByItsShortestWay) {
  Stakes stakes;
  stakes.note({1}, way_of(5));
  stakes.note({1}, way_of(2));
  stakes.note({1}, way_of(3));
  EXPECT_EQ(stakes.take({}).value().way.length(), 2);
  stakes.note({1}, way_of(1));
  EXPECT_FALSE(stakes.take({}));
}

TEST(Stakes, KeepsBackWhatHasBeenDisturbed) {
  Stakes stakes;
  stakes.note({1, 2}, way_of(1));
  stakes.settle({1, 3});
  stakes.note({3}, way_of(1));
  EXPECT_EQ(stakes.take({}).value().key, 2);
  EXPECT_FALSE(stakes.take({}));
}

TEST(Stakes, GivesAMissedOneOneMoreTurnAfterTheOthers) {
  Stakes stakes;
  stakes.note({1, 2}, way_of(1));
  stakes.put_back(stakes.take({}).value());
  EXPECT_EQ(stakes.take({}).value().key, 2);
  Stakes::Stake again = stakes.take({}).value();
  EXPECT_TRUE(again.was_missed);
  stakes.put_back(std::move(again));
  EXPECT_FALSE(stakes.take({}));
}

TEST(Disturb, GoesStraightToAFormThatAnotherStrategyHasFilledIn) {
  fakes::FakeDevice device(fakes::notes_app);
  Discoveries discoveries;
  const AppCode code = fakes::app_code();
  Knowledge knowledge;
  knowledge.has_several_strategies = true;
  Guided guided(knowledge);
  Disturb disturb(knowledge);
  Random random(1);
  for (Budget budget(400); !budget.exhausted();) {
    Episode episode({0, device, code, budget, discoveries}, {}, "guided");
    guided.explore(episode, random);
  }

  Budget budget(20);
  Episode episode({0, device, code, budget, discoveries}, {}, "disturb");
  disturb.explore(episode, random);
  const std::vector<Event>& events = episode.trace().sequence.events;
  EXPECT_EQ(episode.screen().activity, "org.example.Account");
  EXPECT_GT(std::ranges::count(events, EventKind::type, &Event::kind), 0);
  EXPECT_EQ(events.at(events.size() - 2), Event::kill());
}

// Of an episode of that strategy, which begins with `first`.
template <typename Kind>
std::vector<Event> events_of(Knowledge& knowledge, const Event& first, std::uint64_t events) {
  fakes::FakeDevice device(fakes::notes_app);
  Discoveries discoveries;
  const AppCode code = fakes::app_code();
  Random random(1);
  Budget budget(events);
  Episode episode({0, device, code, budget, discoveries}, {}, "any");
  episode.perform(first);
  Kind(knowledge).explore(episode, random);
  return episode.trace().sequence.events;
}

// A walk gives each of them too, but does not give them in a row.
bool has_a_check(const std::vector<Event>& events) {
  const std::vector<Event> check{
      Event::configure({.landscape = true}), Event::configure({.landscape = false}),
      Event::configure({.dark = true}), Event::configure({.dark = false})};
  return !std::ranges::search(events, check).empty();
}

TEST(Disturb, DoesNotReturnByTheLauncherToATaskThatAnotherAppBegan) {
  const auto kills_after = [](const Event& first) {
    Knowledge knowledge;
    return std::ranges::count(events_of<Disturb>(knowledge, first, 12), Event::kill());
  };
  const Event intent{.kind = EventKind::intent, .intent = {.component = "org.example.Main"}};
  EXPECT_EQ(kills_after(intent), 0);
  EXPECT_GT(kills_after(Event::wait(1)), 0);
}

TEST(Disturb, LeavesAScreenUncheckedUntilItIsReachedWithoutForce) {
  Event forced{.kind = EventKind::intent, .intent = {.component = "org.example.Main"}};
  forced.intent.forced = true;
  Knowledge knowledge;
  EXPECT_FALSE(has_a_check(events_of<Disturb>(knowledge, forced, 12)));
  EXPECT_TRUE(has_a_check(events_of<Disturb>(knowledge, Event::wait(1), 12)));
}

TEST(Disturb, HasGuidedCheckItsOwnScreensOnceItHasBegun) {
  Knowledge alone;
  EXPECT_FALSE(has_a_check(events_of<Guided>(alone, Event::wait(1), 60)));

  Knowledge shared;
  events_of<Disturb>(shared, Event::wait(1), 12);
  EXPECT_TRUE(has_a_check(events_of<Guided>(shared, Event::wait(1), 60)));
}

}  // namespace
}  // namespace capuchin
