#include "oracles/data_loss/loss_detector.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

Screen picker_dialog(int value, const std::string& typed = "") {
  const Node picker{.parent = 0,
                    .class_name = "NumberPicker",
                    .id = "day",
                    .flags = Node::enabled | Node::handles_touch,
                    .range = Range{.kind = Range::Kind::picker, .value = 1.0 * value}};
  const Node next{.parent = 1, .class_name = "Button", .text = std::to_string(value + 1)};
  Node field{.parent = 1,
             .class_name = "EditText",
             .text = typed.empty() ? std::to_string(value) : typed,
             .flags = Node::enabled | Node::editable};
  if (!typed.empty()) field.flags |= Node::focused;
  const Window dialog{.kind = WindowKind::dialog,
                      .nodes = {{.class_name = "FrameLayout"}, picker, next, field}};
  return {.owner = ScreenOwner::app, .activity = "Main", .windows = {dialog}};
}

Screen form(const std::string& text) {
  const Node field{.class_name = "EditText",
                   .id = "price",
                   .text = text,
                   .flags = Node::enabled | Node::editable};
  return {.owner = ScreenOwner::app, .activity = "Main", .windows = {{.nodes = {field}}}};
}

// The user has come from `first` to `calm`.
std::optional<Violation> loss(const Screen& first, const Screen& calm, const Screen& disturbed) {
  LossDetector oracle;
  oracle.see(first);
  oracle.see(calm);
  return oracle.lost(calm, disturbed);
}

TEST(LossOracleTest, APickerThatTurnsBackIsOneLossWhateverItsValue) {
  const Violation one = loss(picker_dialog(1), picker_dialog(5), picker_dialog(1)).value();
  const Violation other = loss(picker_dialog(1), picker_dialog(9), picker_dialog(1)).value();
  EXPECT_EQ(one.chain.front().message, R"("day" in Main should still be at 5, but is at 1)");
  EXPECT_EQ(one.diff.value().cause, other.diff.value().cause);
}

TEST(LossOracleTest, ADialogMayCloseIfItIsAMenuOrHasATwinBelowIt) {
  const auto under = [](Screen screen, const std::string& widget) {
    screen.windows.push_back(
        {.kind = WindowKind::dialog, .nodes = {{.class_name = widget, .text = "Miles"}}});
    return screen;
  };
  const Screen asking = under(form("1"), "Button");
  EXPECT_TRUE(loss(form("1"), asking, form("1")));
  EXPECT_FALSE(loss(form("1"), under(asking, "Button"), asking));
  EXPECT_FALSE(loss(form("1"), under(form("1"), "CheckedTextView"), form("1")));
  EXPECT_FALSE(loss(form("1"), under(form("1"), "android.app.SearchDialog$SearchBar"), form("1")));
}

TEST(LossOracleTest, ADialogIsOneLossWhateverPathItsButtonsSpell) {
  const auto cause = [](const std::string& id_of_ok, const std::string& folder) {
    Screen asking = form("1");
    asking.windows.push_back({.kind = WindowKind::dialog,
                              .nodes = {{.class_name = "Button", .text = folder},
                                        {.class_name = "Button", .id = id_of_ok, .text = "OK"}}});
    return loss(form("1"), asking, form("1")).value().diff.value().cause;
  };
  EXPECT_EQ(cause("ok", "Music"), cause("ok", "Movies"));
  // In Compose no button has an id, and only their words tell dialogs apart.
  EXPECT_NE(cause("", "Delete"), cause("", "Rename"));
}

TEST(LossOracleTest, WhatIsBeingTypedIntoAPickerIsNoValueYet) {
  EXPECT_FALSE(loss(picker_dialog(1), picker_dialog(5, "0"), picker_dialog(1)));
}

TEST(LossOracleTest, ANumberInAnotherSpellingIsNotLost) {
  EXPECT_FALSE(loss(form("1.0"), form("1"), form("1.0")));
  EXPECT_TRUE(loss(form("1.5"), form("1"), form("1.5")));
  EXPECT_TRUE(loss(form("1 kg"), form("1"), form("1 kg")));
}

TEST(LossOracleTest, BlanksAroundATextAreNotLost) {
  EXPECT_FALSE(loss(form(""), form("\r"), form("")));
  EXPECT_FALSE(loss(form("a"), form("a "), form("a")));
  EXPECT_TRUE(loss(form(""), form(" a"), form("")));
}

TEST(LossOracleTest, ASliderMayBeRoundedButNotPutBack) {
  const auto is_lost = [](double most, double set, double kept) {
    const auto slider = [most](double value) {
      Screen screen = form("");
      screen.windows[0].nodes[0] = {.id = "level",
                                    .flags = Node::enabled | Node::handles_touch,
                                    .range = Range{.most = most, .value = value}};
      return screen;
    };
    return loss(slider(kept), slider(set), slider(kept)).has_value();
  };
  EXPECT_FALSE(is_lost(1, 0.715072, 0.72));
  EXPECT_FALSE(is_lost(10, 3.4, 3));
  EXPECT_TRUE(is_lost(1, 0.715072, 0));
  EXPECT_TRUE(is_lost(1, 0.715072, 0.5));
  EXPECT_TRUE(is_lost(10, 4, 3));
}

TEST(LossOracleTest, AMessageInASpinnerIsNoChoice) {
  const auto spinner = [](const std::string& text) {
    Screen screen = form("");
    screen.windows[0].nodes = {{.class_name = "Spinner", .id = "unit", .flags = Node::enabled},
                               {.parent = 0, .id = "text1", .text = text}};
    return screen;
  };
  const auto is_lost_after = [&](const std::vector<Screen>& screens) {
    LossDetector oracle;
    for (const Screen& screen : screens) oracle.see_next(screen);
    return oracle.lost(screens.back(), spinner("Unit")).has_value();
  };
  Screen open = spinner("Unit");
  open.windows.push_back({.kind = WindowKind::popup, .nodes = {{.text = "Miles"}}});
  EXPECT_TRUE(is_lost_after({spinner("Unit"), open, spinner("Miles")}));
  EXPECT_FALSE(is_lost_after({spinner("Unit"), spinner("Choose a unit")}));
}

std::set<Fingerprint> main_losable_keys_after(const std::vector<Screen>& screens) {
  LossDetector oracle;
  for (const Screen& screen : screens) oracle.see(screen);
  return oracle.main_losable_keys();
}

TEST(LossOracleTest, AFormHasAStakeOnlyWhileItDiffersFromHowItCame) {
  EXPECT_EQ(main_losable_keys_after({form(""), form("1")}).size(), 1);
  EXPECT_TRUE(main_losable_keys_after({form(""), form("1"), form("")}).empty());
  EXPECT_TRUE(main_losable_keys_after({form(""), form("1"), Screen(), form("1")}).empty());
}

TEST(LossOracleTest, EditingAnItemIsAnotherStakeThanAddingOne) {
  const std::set<Fingerprint> adding = main_losable_keys_after({form(""), form("1")});
  const std::set<Fingerprint> editing = main_losable_keys_after({form("1"), form("2")});
  EXPECT_NE(adding, editing);
  EXPECT_EQ(main_losable_keys_after({form(""), form("1"), Screen(), form("1"), form("2")}),
            editing);
}

TEST(LossOracleTest, AFormBeneathADialogIsNoStakeUntilThatCloses) {
  Screen asking = form("1");
  asking.windows.push_back({.kind = WindowKind::dialog, .nodes = {{.class_name = "Button"}}});
  EXPECT_EQ(main_losable_keys_after({form(""), asking}), main_losable_keys_after({asking}));
  EXPECT_EQ(main_losable_keys_after({form(""), asking, form("1")}),
            main_losable_keys_after({form(""), form("1")}));
}

}  // namespace
}  // namespace capuchin
