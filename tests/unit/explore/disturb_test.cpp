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

TEST(Disturb, DoesNotReturnByTheLauncherToATaskThatAnotherAppBegan) {
  const auto kills_after = [](const Event& first) {
    fakes::FakeDevice device(fakes::notes_app);
    Discoveries discoveries;
    const AppCode code = fakes::app_code();
    Knowledge knowledge;
    Random random(1);
    Budget budget(12);
    Episode episode({0, device, code, budget, discoveries}, {}, "disturb");
    episode.perform(first);
    Disturb(knowledge).explore(episode, random);
    return std::ranges::count(episode.trace().sequence.events, Event::kill());
  };
  const Event intent{.kind = EventKind::intent, .intent = {.component = "org.example.Main"}};
  EXPECT_EQ(kills_after(intent), 0);
  EXPECT_GT(kills_after(Event::wait(1)), 0);
}

}  // namespace
}  // namespace capuchin
