#include "translate/turns.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace capuchin::translate {
namespace {

// Starts a thread for each index, the highest first. Returns the indices as they took their turns.
std::vector<int> order_of_turns(int count, int one_that_gives_up) {
  Turns turns;
  std::vector<int> order;
  std::vector<std::jthread> threads;
  for (int i = count; i-- > 0;) {
    threads.emplace_back([&, i] {
      Turns::Turn turn(turns, i);
      if (i != one_that_gives_up) turn.take([&] { order.push_back(i); });
    });
  }
  threads.clear();
  return order;
}

TEST(Turns, GoByIndexAndNotByArrival) {
  EXPECT_EQ(order_of_turns(5, -1), (std::vector{0, 1, 2, 3, 4}));
}

TEST(Turns, PassOverACallThatEndsWithoutItsTurn) {
  EXPECT_EQ(order_of_turns(5, 2), (std::vector{0, 1, 3, 4}));
}

}  // namespace
}  // namespace capuchin::translate
