
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "fakes/fake_device.h"
#include "search/graph/shortcuts.h"
#include "search/input/action_event.h"
#include "strategies/monkey/monkey.h"
#include "unit/strategies/rig.h"

namespace capuchin {
namespace {

using fakes::AppState;
using Widgets = std::vector<fakes::Widget>;

struct Exploration : Rig {
  Exploration(const std::string& name, fakes::App app, std::uint64_t events, std::uint64_t seed = 1,
              StrategyOptions options = {})
      : Rig({name}, std::move(app), std::move(options)) {
    explore(events, seed);
  }
};

class EveryStrategy : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Explore, EveryStrategy, testing::ValuesIn(strategy_names()),
                         [](const auto& test) { return test.param; });

TEST_P(EveryStrategy, TakesExactlyItsBudget) {
  EXPECT_EQ(Exploration(GetParam(), fakes::notes_app, 222).device.history().size(), 222);
}

TEST_P(EveryStrategy, RepeatsForASeed) {
  const auto events = [](std::uint64_t seed) {
    return Exploration(GetParam(), fakes::notes_app, 500, seed).device.history();
  };
  EXPECT_TRUE(events(1) == events(1));
  // That one leaves nothing to chance.
  EXPECT_EQ(events(1) == events(2), GetParam() == "concolic");
}

TEST_P(EveryStrategy, DoesNotTakeALimitForACrash) {
  const auto app = [](AppState& state) {
    return Widgets(10, {"Play", [&state] { state.crash_in("play", "native library"); }});
  };
  const Exploration run(GetParam(), app, 100);
  EXPECT_TRUE(run.device.limits().counts().contains("native library"));
  EXPECT_EQ(run.discoveries.bucket_count(), 0);
}

TEST_P(EveryStrategy, GoesOnFromWhatItHasSaved) {
  const Exploration before(GetParam(), fakes::notes_app, 150);
  Rig after({GetParam()}, fakes::notes_app);
  after.mix.restore(before.mix.save());
  EXPECT_EQ(after.mix.save().size(), before.mix.save().size());
  after.explore(50);
  EXPECT_EQ(after.device.history().size(), 50);
}

TEST(Guided, FindsADeepCrashBesideAnEndlessList) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    EXPECT_EQ(Exploration("guided", fakes::notes_app, 400, seed).discoveries.bucket_count(), 1)
        << seed;
  }
}

TEST(Guided, LeavesAnEndlessComputationAndKeepsAwayFromIt) {
  int busy_events = 0;
  const auto app = [&busy_events](AppState& state) {
    busy_events += state.busy ? 1 : 0;
    return Widgets{{"Spin", [&state] { state.busy = true; }}, {"Idle", [] {}}};
  };
  const Exploration run("guided", app, 1000);
  EXPECT_GT(busy_events, 0);
  EXPECT_LT(busy_events, 50);
}

TEST(Guided, WaitsThroughASplashScreen) {
  const auto app = [](AppState& state) {
    if (state.waited_millis < 5000) return Widgets();
    return Widgets{{"Go", [&state] { state.crash_in("go"); }}};
  };
  EXPECT_EQ(Exploration("guided", app, 40).discoveries.bucket_count(), 1);
}

TEST(Guided, DoesNotKeepSteppingOnAKnownCrash) {
  const auto app = [](AppState& state) {
    return Widgets{{"Safe", [] {}}, {"Boom", [&state] { state.crash_in("boom"); }}};
  };
  EXPECT_LE(Exploration("guided", app, 1000).discoveries.buckets().at(0).count, 10);
}

TEST(Guided, IsNotHeldByALabelThatKeepsChanging) {
  const auto app = [](AppState& state) {
    if (state.page() != "Main") return fakes::notes_app(state);
    std::string& count = state.values["count"];
    return Widgets{{std::to_string(state.installs) + "/" + std::to_string(count.size()),
                    [&count] { count += "|"; }}};
  };
  EXPECT_EQ(Exploration("guided", app, 400).discoveries.bucket_count(), 1);
}

TEST(Guided, FillsInAWholeForm) {
  const auto app = [](AppState& state) {
    Widgets form{{"A"}, {"B"}, {"C"}, {"D"}, {"E"}, {"F"}};
    form.push_back({"Send", [&state] {
                      const auto filled = [](const auto& field) { return !field.second.empty(); };
                      if (std::ranges::count_if(state.values, filled) == 6) state.crash_in("send");
                    }});
    return form;
  };
  EXPECT_EQ(Exploration("guided", app, 60).discoveries.bucket_count(), 1);
}

TEST(Guided, GrantsWhatTheAppAsksFor) {
  const auto app = [](AppState& state) {
    if (state.values.contains("accepted")) state.crash_in("granted");
    return Widgets{{"Ask", [&state] { state.open("Browser"); }}};
  };
  EXPECT_EQ(Exploration("guided", app, 40).discoveries.bucket_count(), 1);
}

// It wants a new PIN twice, and once more for the vault. It takes a PIN as soon as that is whole.
fakes::App keypad_app(std::size_t length) {
  return [length](AppState& state) {
    if (state.page() == "Home") return Widgets{{"Vault", [&state] { state.pages = {"Vault"}; }}};
    std::string& caption = state.values["caption"];
    if (caption.empty()) caption = "Choose a PIN";
    const auto press = [&state, &caption, length](char digit) {
      std::string& typed = state.values["typed"];
      typed += digit;
      if (typed.size() < length) return;
      const std::string pin = std::exchange(typed, "");
      const bool is_weak = pin.find_first_not_of(pin.front()) == std::string::npos;
      if (caption == "Choose a PIN") {
        state.values["pin"] = pin;
        if (!is_weak) caption = "Repeat the PIN";
      } else if (state.page() == "Vault") {
        if (pin == state.values["pin"]) state.crash_in("vault");
      } else if (pin == state.values["pin"]) {
        state.pages = {"Home"};
        caption = "Your PIN";
      } else {
        caption = "Choose a PIN";
      }
    };
    Widgets keys;
    for (const char digit : std::string_view("1234567890"))
      keys.push_back({std::string(1, digit), [press, digit] { press(digit); }});
    return keys;
  };
}

TEST(Guided, MakesUpAPinOfTheAppsLengthAndRemembersIt) {
  for (const std::size_t length : {4, 5, 6}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      EXPECT_EQ(Exploration("guided", keypad_app(length), 80, seed).discoveries.bucket_count(), 1)
          << length << " digits, seed " << seed;
    }
  }
}

TEST(Guided, AShortcutKeepsEveryKeyOfAPin) {
  const Exploration run("guided", keypad_app(4), 80);
  const Trace trace = run.discoveries.buckets().at(0).traces.front();
  std::string keys;
  for (const Event& event : with_short_approach(trace, 0, trace.length(), 4, &StateHashes::layout))
    keys += event.target ? event.target->label : "?";
  EXPECT_EQ(keys, "25802580Vault2580");
}

TEST(Guided, TriesALongerPasswordAndRepeatsItInTheSameField) {
  const auto app = [](AppState& state) {
    return Widgets{{"PIN"}, {"Next", [&state] {
                               const std::string pin = std::exchange(state.values["PIN"], "");
                               if (pin.size() != 8) return;
                               if (std::exchange(state.values["first"], pin) == pin)
                                 state.crash_in("repeated");
                               state.values["caption"] = "Once more";
                             }}};
  };
  EXPECT_EQ(Exploration("guided", app, 20).discoveries.bucket_count(), 1);
}

TEST(Guided, PagesThroughAnIntroInEveryEpisode) {
  const auto app = [](AppState& state) {
    std::string& pages = state.values["intro"];
    if (pages.size() == 7) return fakes::notes_app(state);
    state.values["caption"] = "Page " + std::to_string(pages.size());
    return Widgets{{"Next", [&pages] { pages += "|"; }}};
  };
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_EQ(Exploration("guided", app, 600, seed).discoveries.bucket_count(), 1) << seed;
  }
}

TEST(Guided, ReturnsToThePhonesOwnTheme) {
  fakes::FakeDevice device(fakes::notes_app);
  const AppCode code = fakes::app_code();
  Budget budget(1);
  Discoveries discoveries;
  const Episode episode({0, device, code, budget, discoveries}, {.device = {.dark = true}}, "");
  SharedState shared;
  Random random(1);
  std::vector<Event> events;
  while (events.empty() || !events.front().change.dark)
    events = events_for({.kind = ActionKind::change_settings}, episode, shared, random);
  EXPECT_EQ(events.front().change.dark, false);
  EXPECT_EQ(events.back().change.dark, true);
}

TEST(Guided, CanChooseAtRandom) {
  const Exploration run("guided", fakes::notes_app, 1000, 1, with_word("--choice", "random"));
  EXPECT_TRUE(run.discoveries.activities().contains("org.example.Archive"));
  EXPECT_FALSE(run.device.history() ==
               Exploration("guided", fakes::notes_app, 1000).device.history());
}

// "Left" and "Right" lead ever deeper, and the page "Main/Right/Right/Right" crashes.
Widgets tree_app(AppState& state) {
  if (state.page() == "Main/Right/Right/Right") state.crash_in("leaf");
  const auto branch = [&state](const std::string& side) {
    return fakes::Widget{side, [&state, side] { state.open(state.page() + "/" + side); }};
  };
  return {branch("Left"), branch("Right")};
}

TEST(Systematic, ReachesAllThatLiesWithinItsDepthAndEnds) {
  for (const std::string order : {"breadth", "depth"}) {
    const auto run = [&](std::size_t depth) {
      const Exploration done("systematic", tree_app, 100'000, 1,
                             with_depth(depth, with_word("--order", order)));
      EXPECT_LT(done.device.history().size(), 2000);
      return done.discoveries.bucket_count();
    };
    EXPECT_EQ(run(2), 0);
    EXPECT_EQ(run(3), 1);
  }
}

TEST(Systematic, GoesDownOrAcrossFirst) {
  const auto seen = [](const std::string& order) {
    return Exploration("systematic", tree_app, 6, 1, with_word("--order", order))
        .discoveries.activities();
  };
  EXPECT_TRUE(seen("depth").contains("org.example.Main/Left/Left/Left"));
  EXPECT_TRUE(seen("breadth").contains("org.example.Main/Right"));
}

TEST(ScreenState, TellsNoTicksFromSomeButNotOnePatternFromAnother) {
  const auto state_with = [](bool first, bool second) {
    fakes::FakeDevice device(
        [=](AppState&) { return Widgets{{"A", [] {}, first}, {"B", [] {}, second}}; });
    return state_of(device.install({}).screen).hashes.state;
  };
  EXPECT_NE(state_with(false, false), state_with(true, false));
  EXPECT_EQ(state_with(false, true), state_with(true, false));
}

TEST(Monkey, HasMonkeysMix) {
  Random random(1);
  std::map<EventKind, double> percent;
  for (int count = 0; count < 20'000; ++count) {
    percent[monkey_event({.width = 720, .height = 1280}, random).kind] += 100.0 / 20'000;
  }
  EXPECT_NEAR(percent[EventKind::tap], 15, 1);
  EXPECT_NEAR(percent[EventKind::swipe], 10, 1);
  EXPECT_NEAR(percent[EventKind::trackball], 15, 1);
  EXPECT_NEAR(percent[EventKind::key], 55.5, 1);
  EXPECT_NEAR(percent[EventKind::pinch], 2, 0.5);
  EXPECT_NEAR(percent[EventKind::launch], 2, 0.5);
}

}  // namespace
}  // namespace capuchin
