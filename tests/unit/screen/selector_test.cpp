#include "screen/selector.h"

#include <gtest/gtest.h>

#include "screen/touch.h"

namespace capuchin {
namespace {

constexpr Rect whole{0, 0, 1000, 1000};

Node button(const std::string& text, Rect bounds, int parent = 0) {
  return {.parent = parent,
          .class_name = "Button",
          .text = text,
          .bounds = bounds,
          .flags = Node::enabled | Node::clickable};
}

Screen screen_of(std::vector<Node> nodes) {
  nodes.insert(nodes.begin(), {.class_name = "Root", .bounds = whole});
  return {.owner = ScreenOwner::app,
          .windows = {{.bounds = whole, .focused = true, .touchable = true, .nodes = nodes}},
          .width = 1000,
          .height = 1000};
}

Event event_on(const Screen& screen, std::size_t node, EventKind kind = EventKind::tap) {
  return aim({.kind = kind, .target = selector_of(screen, {0, node}, kind)}, screen).value();
}

TEST(Aim, FollowsATargetThatMoved) {
  const Event tap = event_on(screen_of({button("Save", {0, 0, 100, 100})}), 1);
  const Screen later =
      screen_of({button("Undo", {0, 0, 100, 100}), button("Save", {0, 500, 200, 600})});
  EXPECT_EQ(aim(tap, later)->points, (std::vector<Point>{{100, 550}}));
}

TEST(Aim, DoesNotTakeAnotherWidgetInTheSamePlace) {
  const Event tap = event_on(screen_of({button("Save", {0, 0, 100, 100})}), 1);
  EXPECT_FALSE(aim(tap, screen_of({button("Delete", {0, 0, 100, 100})})));
}

TEST(Aim, FollowsTheRowThatItNames) {
  const auto list_of = [](const std::vector<std::string>& names) {
    std::vector<Node> nodes{{.parent = 0, .class_name = "ListView", .bounds = whole}};
    int top = 0;
    for (const std::string& name : names) {
      const int row = static_cast<int>(nodes.size()) + 1;
      nodes.push_back({.parent = 1, .bounds = {0, top, 1000, top + 100}});
      nodes.push_back({.parent = row, .text = "Today", .bounds = {0, top, 500, top + 20}});
      nodes.push_back({.parent = row, .text = name, .bounds = {0, top + 20, 500, top + 80}});
      nodes.push_back(button("Delete", {500, top, 1000, top + 100}, row));
      top += 100;
    }
    return screen_of(nodes);
  };
  const Screen first = list_of({"Cinema"});
  const Screen later = list_of({"Cleaning", "Cinema"});
  EXPECT_EQ(aim(event_on(first, 5), later).value().target.value().index, 0);
  const Event moved = aim(with_row(event_on(first, 5), first), later).value();
  EXPECT_EQ(moved.target.value().index, 1);
  EXPECT_EQ(moved.target.value().row, "Cinema");
  EXPECT_TRUE(aim(moved, first));
}

TEST(Aim, AcceptsANewLabelOnlyWithAUniqueId) {
  Node counter = button("3 items", {0, 0, 100, 100});
  counter.id = "cart";
  const Event tap = event_on(screen_of({counter}), 1);
  counter.text = "4 items";
  EXPECT_EQ(aim(tap, screen_of({counter}))->target->label, "4 items");
  EXPECT_FALSE(aim(tap, screen_of({counter, counter})));
}

TEST(Aim, TellsTwinsApart) {
  const Screen screen = screen_of({button("", {0, 0, 100, 100}), button("", {0, 100, 100, 200})});
  EXPECT_EQ(event_on(screen, 2).target->index, 1);
  EXPECT_EQ(event_on(screen, 2).points.front(), (Point{50, 150}));
}

TEST(Aim, AvoidsThePartThatAnotherWidgetCovers) {
  const Screen screen =
      screen_of({button("Row", {0, 0, 1000, 100}), button("Star", {400, 0, 600, 100}, 1)});
  EXPECT_EQ(node_at(screen, event_on(screen, 1).points.front()), (NodeRef{0, 1}));
}

TEST(Aim, MissesWhatIsCoveredOrBehindADialog) {
  Screen screen = screen_of({button("Save", {0, 0, 100, 100})});
  const Event tap = event_on(screen, 1);
  EXPECT_FALSE(aim(tap, screen_of({button("Save", {0, 0, 100, 100}), button("Sheet", whole)})));
  screen.windows.front().touchable = false;
  EXPECT_FALSE(aim(tap, screen));
}

TEST(Aim, ScrollsAListThatItsRowsCover) {
  const Screen screen = screen_of({button("Row", whole)});
  const Event scroll = event_on(screen, 0, EventKind::scroll);
  EXPECT_GT(scroll.points.at(0).y, scroll.points.at(1).y);
  EXPECT_TRUE(aim(scroll, screen_of({button("Another row", whole)})));
}

TEST(Aim, DoesNotTapAFieldThatHasTheFocus) {
  Node field{
      .parent = 0, .text = "typed", .hint = "Name", .bounds = whole, .flags = Node::editable};
  EXPECT_EQ(event_on(screen_of({field}), 1, EventKind::type).points.size(), 1);
  field.flags |= Node::focused;
  const Event typing = event_on(screen_of({field}), 1, EventKind::type);
  EXPECT_TRUE(typing.points.empty());
  EXPECT_EQ(typing.target->label, "Name");
}

TEST(LabelOf, IsTheFirstTextInsideARow) {
  const Screen screen = screen_of(
      {button("", whole), button("", whole), {.parent = 2, .text = "Wi-Fi"}, button("No", whole)});
  EXPECT_EQ(label_of(screen.windows.front(), 1), "");
  EXPECT_EQ(label_of(screen.windows.front(), 2), "Wi-Fi");
}

}  // namespace
}  // namespace capuchin
