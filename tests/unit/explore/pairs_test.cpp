#include "explore/independence/pairs.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

class PairsTest : public testing::Test {
 protected:
  Event menu = Event::press(keycode::menu);
  Event back = Event::press(keycode::back);
  Event louder = Event::press(keycode::volume_up);
  std::vector<Fingerprint> effects{1, 2};
  Pairs pairs;
};

TEST_F(PairsTest, TheShortestOfTheUntriedComesFirst) {
  const std::vector<Pairs::Insertion> insertions{{menu, louder, back}, {menu, back}};
  EXPECT_EQ(pairs.best_of(insertions, effects).index, 1);
}

TEST_F(PairsTest, AnUntriedStepIsWorthALongerWay) {
  const std::vector<Pairs::Insertion> insertions{{menu, back}, {menu, louder, back}};
  pairs.note(insertions[0], effects);
  EXPECT_EQ(pairs.best_of(insertions, effects).index, 1);
}

TEST_F(PairsTest, ATriedStepIsNewToAnotherEffect) {
  const std::vector<Pairs::Insertion> insertions{{menu, back}};
  const double untried = pairs.best_of(insertions, effects).worth;
  pairs.note(insertions[0], effects);
  EXPECT_LT(pairs.best_of(insertions, effects).worth, untried);
  const std::vector<Fingerprint> others{3, 4};
  EXPECT_EQ(pairs.best_of(insertions, others).worth, untried);
}

TEST_F(PairsTest, TheRowsOfAListAreOneStepAndThoseOfAMenuAreMany) {
  const auto tap = [](WindowKind window, const std::string& label) {
    const Selector row{.window = window, .class_name = "LinearLayout", .label = label};
    return Pairs::Insertion{{.kind = EventKind::tap, .target = row}};
  };
  pairs.note(tap(WindowKind::activity, "Milk"), effects);
  pairs.note(tap(WindowKind::popup, "Help"), effects);
  const std::vector insertions{tap(WindowKind::activity, "Eggs"), tap(WindowKind::popup, "About")};
  EXPECT_EQ(pairs.best_of(insertions, effects).index, 1);
}

TEST_F(PairsTest, WithNoEffectAtStakeNothingIsWorthTrying) {
  const std::vector<Pairs::Insertion> insertions{{menu, back}};
  EXPECT_EQ(pairs.best_of(insertions, {}).worth, 0);
}

}  // namespace
}  // namespace capuchin
