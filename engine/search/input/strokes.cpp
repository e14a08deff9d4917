#include "search/input/strokes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "screen/selector.h"

namespace capuchin::strokes {
namespace {

// In per cent of the way across and down.
using Path = std::vector<Point>;

std::vector<Point> within(const Rect& bounds, Path path) {
  for (Point& point : path) point = bounds.at_percent(point.x, point.y);
  return path;
}

Event along(EventKind kind, const Action& action, const Screen& screen, Path path) {
  Event event = on_node(kind, action, screen);
  event.points = within(action.node.value().in(screen).bounds, std::move(path));
  return event;
}

Path somewhere(std::size_t count, Random& random) {
  Path path(count);
  for (Point& point : path) point = {random.between(2, 98), random.between(2, 98)};
  return path;
}

}  // namespace

Event on_node(EventKind kind, const Action& action, const Screen& screen) {
  return {.kind = kind, .target = selector_of(screen, action.node.value(), kind)};
}

Event free_touch(const Action& action, const Screen& screen, Random& random) {
  if (random.chance(0.45)) return along(EventKind::swipe, action, screen, somewhere(2, random));
  const EventKind press = random.chance(0.8) ? EventKind::tap : EventKind::long_press;
  return along(press, action, screen, somewhere(1, random));
}

Event gesture(const Action& action, const Screen& screen, Random& random) {
  switch (action.variant) {
    case 0:
      return along(EventKind::pinch, action, screen,
                   random.chance(0.5) ? Path{{45, 45}, {10, 15}, {55, 55}, {90, 85}}
                                      : Path{{10, 15}, {45, 45}, {90, 85}, {55, 55}});
    case 1:
      return along(EventKind::drag, action, screen, somewhere(2, random));
    case 2:
      return along(EventKind::double_tap, action, screen, somewhere(1, random));
    default:
      return along(EventKind::two_fingers, action, screen, somewhere(2, random));
  }
}

Event move_row(const Action& action, const Screen& screen, Random& random) {
  if (random.chance(0.34)) return along(EventKind::drag, action, screen, {{50, 50}, {50, 220}});
  const int from = random.chance(0.5) ? 15 : 85;
  return along(EventKind::swipe, action, screen, {{from, 50}, {from < 50 ? 99 : 1, 50}});
}

Event tap_two(const Action& action, const Screen& screen) {
  Event event = along(EventKind::two_fingers, action, screen, {{50, 50}});
  const NodeRef ref = action.node.value();
  const std::vector<Node>& nodes = screen.windows[ref.window].nodes;
  const Node& node = nodes[ref.node];
  const auto before = std::find_if(nodes.rend() - static_cast<std::ptrdiff_t>(ref.node),
                                   nodes.rend(), [&](const Node& other) {
                                     return other.class_name == node.class_name &&
                                            other.id == node.id && other.has(Node::clickable);
                                   });
  event.points.push_back((before == nodes.rend() ? node : *before).bounds.at_percent(50, 50));
  return event;
}

Event fling(const Action& action, const Screen& screen) {
  return along(
      EventKind::swipe, action, screen,
      action.direction == Direction::down ? Path{{50, 85}, {50, 10}} : Path{{85, 50}, {10, 50}});
}

Event edge_swipe(const Action& action, const Screen& screen) {
  return along(
      EventKind::swipe, action, screen,
      action.direction == Direction::left ? Path{{1, 50}, {80, 50}} : Path{{99, 50}, {20, 50}});
}

Event pull_down(const Action& action, const Screen& screen) {
  return along(EventKind::swipe, action, screen, {{50, 15}, {50, 90}});
}

Event slide(const Screen& screen, Random& random) {
  const std::array paths{Path{{1, 50}, {80, 50}},  Path{{99, 50}, {20, 50}},
                         Path{{15, 50}, {90, 50}}, Path{{85, 50}, {10, 50}},
                         Path{{50, 25}, {50, 85}}, Path{{50, 85}, {50, 20}}};
  return {.kind = EventKind::swipe,
          .points = within({0, 0, screen.width, screen.height}, random.pick(paths))};
}

// The track ends half a thumb, 16 dp, inside the slider. A tap beyond it sets the extreme.
Event move_slider(const Action& action, const Screen& screen, double value) {
  constexpr int inset = 32;
  const Node& node = action.node.value().in(screen);
  const Range& range = node.range.value();
  const double share = (value - range.least) / (range.most - range.least);
  const int margin =
      share <= 0 || share >= 1 ? inset / 4 : std::min(inset, node.bounds.width() / 4);
  Event event = along(EventKind::tap, action, screen, {{0, 50}});
  event.points.front().x +=
      margin + static_cast<int>(std::lround(share * (node.bounds.width() - 2 * margin)));
  return event;
}

}  // namespace capuchin::strokes
