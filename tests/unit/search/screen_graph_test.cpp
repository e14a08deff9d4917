#include "search/graph/screen_graph.h"

#include <gtest/gtest.h>

#include "fakes/fake_device.h"

namespace capuchin {
namespace {

// A page with one button, which is its first action.
ScreenState page(const std::string& name, const std::string& button,
                 const std::string& caption = "") {
  fakes::FakeDevice device([&](fakes::AppState& state) {
    state.pages = {name};
    state.values["caption"] = caption;
    return std::vector<fakes::Widget>{{button, [] {}}};
  });
  return state_of(device.install({}).screen);
}

Step taken(bool new_code = false) { return {StepResult::taken, new_code}; }

TEST(ScreenGraph, SplitsAStateOnlyOnceAnActionHasLedToDifferentPlaces) {
  ScreenGraph graph;
  const ScreenState guest = page("Main", "Profile", "Guest");
  const ScreenState member = page("Main", "Profile", "Member");
  graph.record(guest, 0, taken(), page("Login", "OK"));
  graph.record(member, 0, taken(), page("Login", "OK"));
  EXPECT_EQ(graph.abstraction_of(guest), graph.abstraction_of(member));
  graph.record(guest, 0, taken(), page("Profile", "OK"));
  EXPECT_NE(graph.abstraction_of(guest), graph.abstraction_of(member));
}

TEST(ScreenGraph, MergesStatesWhoseLabelsBringNothing) {
  const auto merges = [](bool new_code) {
    ScreenGraph graph;
    const auto clock = [](int minute) { return page("Main", "10:" + std::to_string(minute)); };
    for (int minute = 0; minute < 30; ++minute)
      graph.record(clock(minute), 0, taken(new_code), clock(minute + 1));
    return graph.abstraction_of(clock(40)) == graph.abstraction_of(clock(41));
  };
  EXPECT_TRUE(merges(false));
  EXPECT_FALSE(merges(true));
}

TEST(ScreenGraph, ThinksLittleOfAnActionThatWritesNothing) {
  ScreenGraph graph;
  const ScreenState state = page("Main", "Idle");
  const double untried = graph.scores(state).score[0];
  graph.note_read_only(state, 0);
  EXPECT_LT(graph.scores(state).score[0], untried / 2);
}

TEST(ScreenGraph, RacesOnlyWhatLeavesWorkPendingAndOnlyAFewTimes) {
  ScreenGraph graph;
  const ScreenState state = page("Main", "Search");
  graph.record(state, 0, taken(), state);
  EXPECT_FALSE(graph.take_race(state, 0));
  graph.record(state, 0, {.result = StepResult::taken, .pending_millis = 150}, state);
  int races = 0;
  while (races < 100 && graph.take_race(state, 0)) ++races;
  EXPECT_EQ(races, 3);
}

}  // namespace
}  // namespace capuchin
