#include "strategies/independence/pairs.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

Insertion way(std::initializer_list<Fingerprint> moves) {
  Insertion steps;
  for (const Fingerprint move : moves)
    steps.push_back(
        std::make_shared<const Transitions::Edge>(Transitions::Edge{.to = move, .move = move}));
  return steps;
}

std::size_t best(const Pairs& pairs, const std::vector<Insertion>& all, Fingerprint effect) {
  return pairs.best_of(all, {&effect, 1}, 3, [](const Insertion&) { return true; }).index;
}

TEST(PairsTest, AStepComesFirstWhereItHasNotMetTheEffect) {
  const std::vector all{way({1}), way({2})};
  Pairs pairs;
  pairs.note(all[0], std::vector<Fingerprint>{7}, 1);
  EXPECT_EQ(best(pairs, all, 7), 1);
  EXPECT_EQ(best(pairs, all, 8), 0);
}

TEST(PairsTest, TheShortestComesFirstUnlessALongerOneHasAnUntriedStep) {
  const std::vector all{way({1, 3, 2}), way({1, 2})};
  Pairs pairs;
  pairs.note(all[1], std::vector<Fingerprint>{7}, 1);
  EXPECT_EQ(best(pairs, all, 7), 0);
  EXPECT_EQ(best(pairs, {way({1, 1, 1}), way({1})}, 8), 1);
}

TEST(PairsTest, TheRowsOfAListAreOneStepAndThoseOfAMenuAreMany) {
  const auto tap = [](WindowKind window, const std::string& label) {
    const Selector row{.window = window, .class_name = "LinearLayout", .label = label};
    return move_of({.kind = EventKind::tap, .target = row});
  };
  EXPECT_EQ(tap(WindowKind::activity, "Milk"), tap(WindowKind::activity, "Eggs"));
  EXPECT_NE(tap(WindowKind::popup, "Help"), tap(WindowKind::popup, "About"));
}

TEST(PairsTest, WithNoEffectAtStakeNothingIsWorthTrying) {
  const std::vector<Insertion> all{way({1})};
  EXPECT_EQ(Pairs().best_of(all, {}, 3, [](const Insertion&) { return true; }).score, 0);
}

TEST(PairsTest, TwoTriedStepsAreNewInARow) {
  const std::vector all{way({1, 2}), way({2, 1})};
  Pairs pairs;
  pairs.note(all[0], std::vector<Fingerprint>{7}, 1);
  EXPECT_EQ(best(pairs, all, 7), 1);
}

TEST(PairsTest, AStepThatDerailsItsMutantsComesLast) {
  const std::vector all{way({1}), way({2})};
  Pairs pairs;
  pairs.note_outcome(all[0], false);
  EXPECT_EQ(best(pairs, all, 7), 1);
}

}  // namespace
}  // namespace capuchin
