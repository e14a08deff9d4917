#include "oracles/logic/effect_checker.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

// A page with a title that never changes, a view that the step works on, and another.
Screen page(const std::string& status, const std::string& other = "Other",
            const std::string& activity = "Main") {
  Window window{.touchable = true, .nodes = {{.class_name = "FrameLayout"}}};
  for (const auto& [id, text] : {std::pair<std::string, std::string>{"title", "Title"},
                                 {"subtitle", "Subtitle"},
                                 {"status", status},
                                 {"other", other}})
    window.nodes.push_back({.parent = 0, .class_name = "TextView", .id = id, .text = text});
  return {.owner = ScreenOwner::app, .activity = activity, .windows = {window}};
}

// The seed is one step from `before` to `after`. The mutant first looks at a menu, which leaves it
// on `from`, and then takes that step to `to`.
std::string verdict(const Screen& before, const Screen& after, const Screen& from, const Screen& to,
                    const VolatileViews& volatile_views = {}) {
  const Event step = Event::press(keycode::volume_up);
  const ScreenTrace mutant{{Event::press(keycode::menu), Event::press(keycode::back), step},
                           {before, page("Help", "About", "Menu"), from, to}};
  const auto violation =
      EffectChecker({{step}, {before, after}}, volatile_views).check(mutant, {0, 2});
  return violation ? violation->violation.chain.front().message : "";
}

TEST(EffectOracleTest, TheSameEffectIsNoFinding) {
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off"), page("On")), "");
}

TEST(EffectOracleTest, AViewThatIsLeftAsItWasIsOne) {
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off"), page("Off")),
            R"(Without the inserted steps "Off" becomes "On", and with them it stays as it was)");
}

TEST(EffectOracleTest, AnotherTextIsOneOnlyFromTheVerySameScreen) {
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off"), page("Lost")),
            R"(Without the inserted steps "Off" becomes "On", and with them it reads "Lost")");
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off", "Seen"), page("Lost", "Seen")), "");
}

TEST(EffectOracleTest, OtherNumbersExcuseANumberButNoWord) {
  EXPECT_NE(verdict(page("15%", "$0"), page("9%", "$0"), page("15%", "$0"), page("15%", "$0")), "");
  EXPECT_EQ(verdict(page("15%", "$0"), page("9%", "$0"), page("15%", "$8"), page("15%", "$8")), "");
  EXPECT_NE(verdict(page("Off", "$0"), page("On", "$0"), page("Off", "$8"), page("Off", "$8")), "");
}

TEST(EffectOracleTest, AStepMayUndoWhatTheInsertionHasDoneForIt) {
  Screen lit = page("Lamp");
  lit.windows[0].nodes.push_back({.parent = 0, .class_name = "ImageView", .id = "light"});
  EXPECT_NE(verdict(page("Lamp"), lit, page("Lamp"), page("Lamp")), "");
  EXPECT_EQ(verdict(page("Lamp"), lit, lit, page("Lamp")), "");
}

TEST(EffectOracleTest, ASnackbarIsNoEffectButExcusesItsStep) {
  const auto with_snackbar = [](Screen screen) {
    std::vector<Node>& nodes = screen.windows[0].nodes;
    const int bar = static_cast<int>(nodes.size());
    nodes.push_back({.parent = 0, .class_name = "a"});
    nodes.push_back({.parent = bar, .class_name = "b"});
    nodes.push_back({.parent = bar + 1, .class_name = "c", .id = "snackbar_text", .text = "No"});
    return screen;
  };
  EXPECT_EQ(verdict(page("Off"), with_snackbar(page("Off")), page("Off"), page("Off")), "");
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off"), with_snackbar(page("Off"))), "");
}

TEST(EffectOracleTest, ASettingMayChangeWhatALaterStepDoes) {
  const auto is_reported = [](std::uint32_t flags) {
    Screen settings = page("Help", "About", "Settings");
    settings.windows[0].nodes[1].flags = flags;
    const Event tap{.kind = EventKind::tap, .target = Selector(), .spot = {{0, 1}}};
    const Event step = Event::press(keycode::volume_up);
    const ScreenTrace mutant{{Event::press(keycode::menu), tap, Event::press(keycode::back), step},
                             {page("Off"), settings, settings, page("Off"), page("Off")}};
    return EffectChecker({{step}, {page("Off"), page("On")}}, {}).check(mutant, {0, 3}).has_value();
  };
  EXPECT_TRUE(is_reported(Node::clickable));
  EXPECT_FALSE(is_reported(Node::checkable));
}

TEST(EffectOracleTest, WhatTheInsertionChangesInADialogMayChangeItsAnswer) {
  const auto dialog = [](const std::string& status, const std::string& other) {
    Screen screen = page(status, other);
    screen.windows[0].kind = WindowKind::dialog;
    return screen;
  };
  EXPECT_NE(verdict(dialog("Off", "Here"), dialog("On", "Here"), dialog("Off", "Here"),
                    dialog("Off", "Here")),
            "");
  EXPECT_EQ(verdict(dialog("Off", "Here"), dialog("On", "Here"), dialog("Off", "There"),
                    dialog("Off", "There")),
            "");
}

TEST(EffectOracleTest, NeitherAStrokeNorAMereLookHasAnEffect) {
  const ScreenTrace stroke{{{.kind = EventKind::scroll}}, {page("Off"), page("On")}};
  EXPECT_TRUE(EffectChecker(stroke, {}).spans().empty());
  const ScreenTrace look{{Event::press(keycode::menu), Event::press(keycode::back)},
                         {page("Off"), page("Help", "About", "Menu"), page("On")}};
  EXPECT_TRUE(EffectChecker(look, {}).spans().empty());
}

TEST(EffectOracleTest, AViewThatChangesByItselfIsMasked) {
  const std::optional<VolatileViews> clock =
      volatile_views_between({page("10:00")}, {page("10:01")});
  EXPECT_EQ(verdict(page("Off"), page("On"), page("Off"), page("Off"), clock.value()), "");
}

}  // namespace
}  // namespace capuchin
