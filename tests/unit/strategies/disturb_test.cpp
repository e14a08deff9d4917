
#include <gtest/gtest.h>

#include <algorithm>

#include "fakes/fake_device.h"
#include "unit/strategies/rig.h"

namespace capuchin {
namespace {

// `guided` and `disturb`, which take turns as a test says.
struct Pair : Rig {
  Pair() : Rig({"guided", "disturb"}, fakes::notes_app) {
    guided = mix.next();
    mix.note(*guided, 1, 0);
    disturb = mix.next();
  }

  // The events of one episode, which begins with `first`.
  std::vector<Event> events_of(const StrategyMix::Member* member, const std::vector<Event>& first,
                               std::uint64_t events) {
    Random random(1);
    Budget budget(events);
    Episode episode({0, device, code, budget, discoveries}, {}, member->name);
    episode.perform(first);
    member->strategy->explore(episode, random);
    activity = episode.screen().activity;
    return episode.trace().sequence.events;
  }

  const StrategyMix::Member* guided;
  const StrategyMix::Member* disturb;
  std::string activity;
};

TEST(Disturb, GoesStraightToAFormThatAnotherStrategyHasFilledIn) {
  Pair pair;
  Random random(1);
  for (Budget budget(400); !budget.exhausted();) {
    Episode episode({0, pair.device, pair.code, budget, pair.discoveries}, {}, "guided");
    pair.guided->strategy->explore(episode, random);
  }

  const std::vector<Event> events = pair.events_of(pair.disturb, {}, 20);
  EXPECT_EQ(pair.activity, "org.example.Account");
  EXPECT_GT(std::ranges::count(events, EventKind::type, &Event::kind), 0);
  EXPECT_EQ(events.at(events.size() - 2), Event::kill());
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
    Pair pair;
    return std::ranges::count(pair.events_of(pair.disturb, {first}, 12), Event::kill());
  };
  const Event intent{.kind = EventKind::intent, .intent = {.component = "org.example.Main"}};
  EXPECT_EQ(kills_after(intent), 0);
  EXPECT_GT(kills_after(Event::wait(1)), 0);
}

TEST(Disturb, LeavesAScreenUncheckedUntilItIsReachedWithoutForce) {
  Event forced{.kind = EventKind::intent, .intent = {.component = "org.example.Main"}};
  forced.intent.forced = true;
  Pair pair;
  EXPECT_FALSE(has_a_check(pair.events_of(pair.disturb, {forced}, 12)));
  EXPECT_TRUE(has_a_check(pair.events_of(pair.disturb, {Event::wait(1)}, 12)));
}

TEST(Disturb, HasGuidedCheckItsOwnScreensOnceItHasBegun) {
  Pair alone;
  EXPECT_FALSE(has_a_check(alone.events_of(alone.guided, {Event::wait(1)}, 60)));

  Pair pair;
  pair.events_of(pair.disturb, {Event::wait(1)}, 12);
  EXPECT_TRUE(has_a_check(pair.events_of(pair.guided, {Event::wait(1)}, 60)));
}

}  // namespace
}  // namespace capuchin
