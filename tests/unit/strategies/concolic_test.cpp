#include "strategies/concolic/concolic.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "device/layers/masking.h"
#include "fakes/fake_device.h"
#include "unit/strategies/rig.h"

namespace capuchin {
namespace {

using fakes::AppState;
using symbolic::Expr;
using testing::ElementsAre;
using Widgets = std::vector<fakes::Widget>;

// Of the three buttons and the space below them, only "Count" changes anything.
Widgets counter(AppState& state) {
  std::string& count = state.values["count"];
  return {{"Idle", [] {}}, {"Count", [&count] { count += "|"; }}, {"Check", [&] {
                                                                     if (count == "||")
                                                                       state.crash_in("check");
                                                                   }}};
}

struct Solving : Rig {
  Solving(fakes::App app, StrategyOptions options, std::uint64_t events = 10'000)
      : Rig({"concolic"}, std::move(app), std::move(options)) {
    explore(events);
    std::map<std::string, Statistics> all;
    mix.add_statistics(all);
    statistics = all.at("concolic");
  }

  bool is_finished() const { return statistics.flags.at("finished"); }
  std::vector<std::uint64_t> sequences() const {
    std::vector<std::uint64_t> counts;
    for (const Statistics::Counts& length : statistics.tables.at("lengths"))
      counts.push_back(length.at("sequences"));
    return counts;
  }

  Statistics statistics;
};

TEST(Concolic, FindsOneTapInTheMiddleOfEachRegion) {
  const Solving run(counter, with_depth(1));
  std::set<int> heights;
  for (const Explored& each : run.mix.explored()) heights.insert(each.events.at(0).points.at(0).y);
  EXPECT_THAT(heights, ElementsAre(63, 191, 319, 640));
  EXPECT_EQ(run.statistics.count("divergences"), 0);
  EXPECT_TRUE(run.is_finished());
}

TEST(Concolic, PruningRunsFewerSequencesAndFindsTheSameCrash) {
  Solving pruned(counter, with_depth(3));
  Solving all(counter, with_depth(3, with_word("--without", "pruning")));
  EXPECT_THAT(pruned.sequences(), ElementsAre(4, 4, 4));
  EXPECT_THAT(all.sequences(), ElementsAre(4, 16, 64));
  EXPECT_EQ(pruned.discoveries.bucket_count(), 1);
  EXPECT_EQ(all.discoveries.bucket_count(), 1);
}

TEST(Concolic, RunsTheSameSequencesIfItIsSavedAndRestoredOnTheWay) {
  const Solving before(counter, with_depth(3), 18);
  Rig after({"concolic"}, counter, with_depth(3));
  after.mix.restore(before.mix.save());
  after.explore(10'000);
  EXPECT_FALSE(before.is_finished());
  EXPECT_EQ(before.mix.explored().size() + after.mix.explored().size(), 12);
  EXPECT_EQ(after.discoveries.bucket_count(), 1);
}

TEST(Concolic, GoesNoDeeperThanAsked) {
  Solving rig(counter, with_depth(2));
  EXPECT_TRUE(rig.is_finished());
  EXPECT_EQ(rig.discoveries.bucket_count(), 0);
}

TEST(Concolic, IsNotFinishedIfTheBudgetCutsItShort) {
  EXPECT_FALSE(Solving(counter, with_depth(1), 7).is_finished());
}

TEST(Concolic, PressesKeysOnlyIfAsked) {
  const auto app = [](AppState& state) {
    if (state.page() == "Menu") return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
    return Widgets{{"Idle", [] {}}};
  };
  for (const bool keys : {false, true}) {
    Solving rig(app, with_depth(2, keys ? StrategyOptions{{{"--moves", {{"taps", 1}, {"keys", 1}}}}}
                                        : StrategyOptions()));
    EXPECT_EQ(rig.discoveries.bucket_count(), keys ? 1 : 0);
  }
}

TEST(Concolic, CountsAnAnswerThatLeadsElsewhereAsADivergence) {
  // Its rows are others after each install, so what was solved for no longer holds.
  const auto app = [](AppState& state) {
    return Widgets(state.installs == 1 ? 3 : 0, {"A", [] {}});
  };
  EXPECT_EQ(Solving(app, with_depth(1)).statistics.count("divergences"), 3);
}

TEST(Concolic, IsToldOfNoBranchThatASecretWentInto) {
  struct Checking : fakes::FakeDevice {
    Checking() : FakeDevice(counter) {}
    Observation perform(const Event& event) override {
      Observation seen = FakeDevice::perform(event);
      seen.path_trace = {.terms = {{.value = std::string("hunter2")}}, .decisions = {{}}};
      return seen;
    }
  };
  for (const std::string secret : {"hunter2", "another"}) {
    const auto device = with_masking(std::make_unique<Checking>(), Secrets({{"PIN", secret}}));
    device->install({});
    const PathTrace path_trace = device->perform(Event::wait(0)).path_trace.value();
    EXPECT_EQ(path_trace.decisions.empty(), secret == "hunter2");
    EXPECT_NE(std::get<std::string>(path_trace.terms[0].value), secret);
  }
}

TEST(StartScreens, GiveAFormOnceAndOnlyWhenCoverageHasStalled) {
  Rig rig({"concolic"}, [](AppState&) { return Widgets{{"Name"}}; });
  StartScreens screens;
  Budget budget(1);
  const Episode episode({0, rig.device, rig.code, budget, rig.discoveries}, {}, "concolic");
  const Sequence& start = episode.trace().sequence;
  screens.note_screen(episode);
  EXPECT_FALSE(screens.has_any());
  EXPECT_FALSE(screens.take(start));
  for (int step = 0; step < 1000; ++step) screens.note_step(false);
  EXPECT_TRUE(screens.take(start));
  screens.note_screen(episode);
  EXPECT_FALSE(screens.has_any());
}

TEST(PathTree, AsksAboutEachForkOnceAndAboutAnIndexForEachNewValue) {
  const Expr x = Expr::variable("x", 0);
  const auto branch = [&](std::uint64_t site, std::int32_t outcome, bool many = false) {
    return Branch{{.site = site, .many = many}, x, equal(x, Expr(outcome)), outcome};
  };
  PathTree tree;
  const auto goals_of = [&](const std::vector<Branch>& path) {
    std::vector<PathTree::Goal> goals;
    tree.add(path, goals);
    return goals.size();
  };
  EXPECT_EQ(goals_of({branch(1, 0), branch(2, 0)}), 2);
  EXPECT_EQ(goals_of({branch(1, 0), branch(2, 1)}), 0);
  EXPECT_EQ(goals_of({branch(1, 1), branch(3, 5, true)}), 1);
  EXPECT_EQ(goals_of({branch(1, 1), branch(3, 6, true)}), 1);
  EXPECT_EQ(goals_of({branch(1, 1), branch(3, 6, true)}), 0);
  EXPECT_EQ(tree.size(), 4);
}

}  // namespace
}  // namespace capuchin
