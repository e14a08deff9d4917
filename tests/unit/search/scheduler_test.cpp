#include "search/scheduler.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

constexpr double episode_cost = 100;

// The part of so many episodes that each of two strategies gets, if those gain so much.
std::array<double, 2> parts(Scheduler& scheduler, std::array<double, 2> gains, int episodes = 500) {
  std::array<double, 2> each{};
  for (int count = 0; count < episodes; ++count) {
    const std::size_t turn = scheduler.next([](std::size_t) { return false; }).value_or(2);
    scheduler.note(turn, episode_cost, gains.at(turn));
    each.at(turn) += 1.0 / episodes;
  }
  return each;
}

TEST(Scheduler, KeepsToTheSharesWhileAllGainAlike) {
  for (const double gain : {0.0, 5.0}) {
    Scheduler scheduler({{1}, {0.25}});
    EXPECT_NEAR(parts(scheduler, {gain, gain})[1], 0.2, 0.02);
  }
}

TEST(Scheduler, FollowsTheGainsAsTheyMoveButStarvesNone) {
  Scheduler scheduler({{1}, {0.25}});
  EXPECT_GT(parts(scheduler, {0, 5})[1], 0.6);
  const double later = parts(scheduler, {5, 0})[1];
  EXPECT_LT(later, 0.12);
  EXPECT_GT(later, 0.05);
}

TEST(Scheduler, ALateStrategyDoesNotMakeUpForAllThatItMissed) {
  Scheduler scheduler({{1}, {1, 100 * episode_cost}});
  EXPECT_EQ(parts(scheduler, {}, 100)[1], 0);
  EXPECT_NEAR(parts(scheduler, {}, 100)[1], 0.5, 0.05);
}

TEST(Scheduler, PassesOverThoseThatAreFinished) {
  Scheduler scheduler({{1}, {1, 1000}});
  EXPECT_EQ(scheduler.next([](std::size_t index) { return index == 0; }), 1);
  EXPECT_EQ(scheduler.next([](std::size_t) { return true; }), std::nullopt);
}

}  // namespace
}  // namespace capuchin
