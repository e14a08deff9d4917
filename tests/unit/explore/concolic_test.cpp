#include "explore/concolic/concolic.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "device/layers/masking.h"
#include "fakes/fake_device.h"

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

struct Rig {
  Rig(fakes::App app, const Tactics& tactics, std::uint64_t events = 10'000)
      : device(std::move(app)), knowledge(tactics), budget(events) {}

  Episode episode() { return {{0, device, code, budget, discoveries}, {}, "concolic"}; }

  SearchTally search() {
    Concolic strategy(knowledge);
    Random random(1);
    while (!budget.exhausted() && !strategy.is_finished()) {
      Episode next = episode();
      strategy.explore(next, random);
    }
    strategy.sum_up();
    return knowledge.search.value_or(SearchTally());
  }

  fakes::FakeDevice device;
  Knowledge knowledge;
  Budget budget;
  AppCode code = fakes::app_code();
  Discoveries discoveries;
};

std::vector<std::uint64_t> sequences_of(const SearchTally& tally) {
  std::vector<std::uint64_t> counts;
  counts.reserve(tally.lengths.size());
  for (const SearchTally::Length& length : tally.lengths) counts.push_back(length.sequences);
  return counts;
}

TEST(Concolic, FindsOneTapInTheMiddleOfEachRegion) {
  const SearchTally tally = Rig(counter, {.depth = 1}).search();
  std::set<int> heights;
  for (const Explored& each : tally.explored) heights.insert(each.events.at(0).points.at(0).y);
  EXPECT_THAT(heights, ElementsAre(63, 191, 319, 640));
  EXPECT_EQ(tally.divergences, 0);
  EXPECT_TRUE(tally.finished);
}

TEST(Concolic, PruningRunsFewerSequencesAndFindsTheSameCrash) {
  Rig pruned(counter, {.depth = 3});
  Rig all(counter, {.depth = 3, .prunes = false});
  EXPECT_THAT(sequences_of(pruned.search()), ElementsAre(4, 4, 4));
  EXPECT_THAT(sequences_of(all.search()), ElementsAre(4, 16, 64));
  EXPECT_EQ(pruned.discoveries.crash_count(), 1);
  EXPECT_EQ(all.discoveries.crash_count(), 1);
}

TEST(Concolic, GoesNoDeeperThanAsked) {
  Rig rig(counter, {.depth = 2});
  EXPECT_TRUE(rig.search().finished);
  EXPECT_EQ(rig.discoveries.crash_count(), 0);
}

TEST(Concolic, IsNotFinishedIfTheBudgetCutsItShort) {
  EXPECT_FALSE(Rig(counter, {.depth = 1}, 7).search().finished);
}

TEST(Concolic, PressesKeysOnlyIfAsked) {
  const auto app = [](AppState& state) {
    if (state.page() == "Menu") return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
    return Widgets{{"Idle", [] {}}};
  };
  for (const bool keys : {false, true}) {
    Rig rig(app, {.depth = 2, .moves = {.keys = keys}});
    rig.search();
    EXPECT_EQ(rig.discoveries.crash_count(), keys ? 1 : 0);
  }
}

TEST(Concolic, CountsAnAnswerThatLeadsElsewhereAsADivergence) {
  // Its rows are others after each install, so what was solved for no longer holds.
  const auto app = [](AppState& state) {
    return Widgets(state.installs == 1 ? 3 : 0, {"A", [] {}});
  };
  EXPECT_EQ(Rig(app, {.depth = 1}).search().divergences, 3);
}

TEST(Concolic, IsToldOfNoBranchThatASecretWentInto) {
  struct Checking : fakes::FakeDevice {
    Checking() : FakeDevice(counter) {}
    Observation perform(const Event& event) override {
      Observation seen = FakeDevice::perform(event);
      seen.record = {.terms = {{.value = std::string("hunter2")}}, .decisions = {{}}};
      return seen;
    }
  };
  for (const std::string secret : {"hunter2", "another"}) {
    const auto device = with_masking(std::make_unique<Checking>(), Secrets({{"PIN", secret}}));
    device->install({});
    const Record record = device->perform(Event::wait(0)).record.value();
    EXPECT_EQ(record.decisions.empty(), secret == "hunter2");
    EXPECT_NE(std::get<std::string>(record.terms[0].value), secret);
  }
}

TEST(Footholds, GiveAFormOnceAndOnlyWhenCoverageHasStalled) {
  Rig rig([](AppState&) { return Widgets{{"Name"}}; }, {});
  Footholds& footholds = rig.knowledge.footholds;
  const Episode episode = rig.episode();
  const Sequence& start = episode.trace().sequence;
  footholds.note_screen(episode);
  EXPECT_FALSE(footholds.has_any());
  EXPECT_FALSE(footholds.take(start));
  for (int step = 0; step < 1000; ++step) footholds.note_step(false);
  EXPECT_TRUE(footholds.take(start));
  footholds.note_screen(episode);
  EXPECT_FALSE(footholds.has_any());
}

TEST(PathTree, AsksAboutEachForkOnceAndAboutAnIndexForEachNewValue) {
  const Expr x = Expr::variable("x", 0);
  const auto branch = [&](std::uint64_t site, std::int32_t outcome, bool many = false) {
    return Branch{{.site = site, .many = many}, equal(x, Expr(outcome)), outcome};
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
