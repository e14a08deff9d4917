#include "search/prefix_queue.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

Trace prefix_of(std::size_t length) {
  return trace_of({.events = std::vector(length, Event::wait(1))});
}

TEST(PrefixQueue, GivesEachKeyOutOnceByItsShortestPrefix) {
  PrefixQueue queue(9);
  for (const std::size_t length : {5, 2, 3}) queue.add_once(1, prefix_of(length));
  EXPECT_EQ(queue.take({}).value().prefix.length(), 2);
  queue.add_once(1, prefix_of(1));
  EXPECT_FALSE(queue.take({}));
}

TEST(PrefixQueue, KeepsBackWhatIsClosed) {
  PrefixQueue queue(9);
  for (const Fingerprint key : {1, 2}) queue.add_once(key, prefix_of(1));
  queue.close({1, 3});
  queue.add_once(3, prefix_of(1));
  EXPECT_EQ(queue.take({}).value().key, 2);
  EXPECT_FALSE(queue.take({}));
}

TEST(PrefixQueue, GivesAMissedItemOneMoreTurnAfterTheOthers) {
  PrefixQueue queue(9);
  for (const Fingerprint key : {1, 2}) queue.add_once(key, prefix_of(1));
  queue.retry(queue.take({}).value());
  EXPECT_EQ(queue.take({}).value().key, 2);
  PrefixQueue::Item again = queue.take({}).value();
  EXPECT_TRUE(again.was_missed);
  queue.retry(std::move(again));
  EXPECT_FALSE(queue.take({}));
}

TEST(PrefixQueue, GivesStepsOnceToAnEpisodeThatStartsAlikeAndHasNotGoneAsFar) {
  PrefixQueue queue(9);
  queue.add(prefix_of(2));
  queue.add(prefix_of(2));
  EXPECT_FALSE(queue.take({.entry = {.component = "Other"}}));
  EXPECT_FALSE(queue.take({}, 3));
  EXPECT_TRUE(queue.take({}, 2));
  EXPECT_TRUE(queue.empty());
}

}  // namespace

}  // namespace capuchin
