#include "screen/selector.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "base/text.h"
#include "model/events/porting.h"
#include "screen/appearance.h"
#include "screen/rows.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

const std::string& shown_label(const Node& node) {
  return node.has(Node::editable) ? node.hint : node.text;
}

std::string_view own_label(const Node& node) {
  const std::string& shown = shown_label(node);
  return text_prefix(shown.empty() ? node.description : shown, max_label_bytes);
}

// The node itself, unless only one inside it has a label.
std::size_t labelling_node(const Window& window, std::size_t node) {
  const std::span<const Node> nodes = subtree_of(window, node);
  const auto first =
      std::ranges::find_if(nodes, [](const Node& each) { return !own_label(each).empty(); });
  return first == nodes.end() ? node : node + static_cast<std::size_t>(first - nodes.begin());
}

// What a scrolling or swiped node shows first changes with every stroke.
bool is_named_by_label(EventKind kind) { return !has_trait(kind, event_trait::ignores_label); }

bool is_like(const Selector& selector, const Node& node) {
  if (!selector.class_name.empty()) {
    return node.class_name == selector.class_name && node.id == selector.id;
  }
  return selector.id.empty() ? takes_presses(node) : node.id == selector.id;
}

// The nodes with the selector's class and id.
std::vector<NodeRef> nodes_like(const Selector& selector, const Screen& screen) {
  std::vector<NodeRef> found;
  for (std::size_t window = 0; window < screen.windows.size(); ++window) {
    const Window& shown = screen.windows[window];
    if (!shown.touchable || (shown.kind != selector.window && !selector.class_name.empty()))
      continue;
    for (std::size_t node = 0; node < shown.nodes.size(); ++node) {
      if (is_like(selector, shown.nodes[node])) found.push_back({window, node});
    }
  }
  return found;
}

std::vector<NodeRef> matches(const Selector& selector, const Screen& screen, EventKind kind) {
  std::vector<NodeRef> found = nodes_like(selector, screen);
  if (!is_named_by_label(kind)) return found;
  const auto label = [&](NodeRef node) { return label_of(screen.windows[node.window], node.node); };
  // A person writes "Save", and a phone tells "SAVE".
  const bool minds_case =
      !selector.class_name.empty() || std::ranges::count(found, selector.label, label) > 0;
  std::erase_if(found, [&](NodeRef node) {
    return minds_case ? label(node) != selector.label
                      : edit_distance(label(node), selector.label) > 0;
  });
  return found;
}

bool takes(const Node& node, EventKind kind) {
  if (kind == EventKind::type) return node.has(Node::editable);
  if (kind == EventKind::scroll) return node.scrolls();
  return (kind != EventKind::tap && kind != EventKind::long_press) || takes_presses(node);
}

// Views without an id are not counted alike on two back ends, so their place tells them apart.
std::optional<NodeRef> find_in_any_class(const Selector& selector, const Screen& screen,
                                         EventKind kind) {
  std::vector<NodeRef> alike;
  std::vector<NodeRef> labelled;
  for (std::size_t level = 0; level < screen.windows.size(); ++level) {
    const Window& window = screen.windows[level];
    for (NodeRef ref{level}; window.touchable && ref.node < window.nodes.size(); ++ref.node) {
      if (ref.in(screen).id != selector.id || !takes(ref.in(screen), kind)) continue;
      alike.push_back(ref);
      // A phone may not tell a field's hint.
      const bool is_unsure =
          kind == EventKind::type && (selector.label.empty() || label_of(window, ref.node).empty());
      // Nor does it always keep a button's capitals.
      if (!is_named_by_label(kind) || is_unsure ||
          edit_distance(label_of(window, ref.node), selector.label) == 0)
        labelled.push_back(ref);
    }
  }
  if (labelled.empty())
    return alike.size() == 1 && !selector.id.empty() && selector.index == 0
               ? std::optional(alike.front())
               : std::nullopt;
  const auto in_row = std::ranges::find_if(labelled, [&](NodeRef ref) {
    return !selector.row.empty() && row_name(screen.windows[ref.window], ref.node) == selector.row;
  });
  if (in_row != labelled.end()) return *in_row;
  const auto index = static_cast<std::size_t>(selector.index);
  if (!selector.id.empty())
    return index < labelled.size() ? std::optional(labelled[index]) : std::nullopt;
  const auto is_covered = [&](NodeRef ref) {
    return !reachable_point(screen, ref, kind == EventKind::scroll ? Touch::drag : Touch::press);
  };
  if (!std::ranges::all_of(labelled, is_covered)) std::erase_if(labelled, is_covered);
  return std::ranges::min(labelled, {}, [&](NodeRef ref) {
    const Rect& bounds = ref.in(screen).bounds;
    return std::abs(bounds.left - selector.bounds.left) +
           std::abs(bounds.top - selector.bounds.top) +
           std::abs(bounds.right - selector.bounds.right) +
           std::abs(bounds.bottom - selector.bounds.bottom);
  });
}

Point moved(Point point, const Rect& from, const Rect& to) {
  if (from.empty()) return to.at_percent(50, 50);
  const auto scaled = [](std::int64_t offset, int old_size, int new_size) {
    return static_cast<int>(offset * new_size / old_size);
  };
  return {to.left + scaled(point.x - from.left, from.width(), to.width()),
          to.top + scaled(point.y - from.top, from.height(), to.height())};
}

// The finger moves against the direction. Sideways it goes further, since a pager turns only
// when it is dragged past its middle.
std::optional<std::vector<Point>> scroll_stroke(const Screen& screen, NodeRef target,
                                                Direction direction) {
  const Rect& bounds = target.in(screen).bounds;
  const bool vertical = direction == Direction::up || direction == Direction::down;
  const bool forward = direction == Direction::down || direction == Direction::right;
  const int margin = vertical ? 15 : 10;
  const auto point = [&](int along, int across) {
    if (forward) along = 100 - along;
    return vertical ? bounds.at_percent(across, along) : bounds.at_percent(along, across);
  };
  for (const int start : {margin, 40}) {
    for (const int across : {50, 20, 80}) {
      if (reaches(screen, target, point(start, across), Touch::drag)) {
        return std::vector{point(start, across), point(100 - margin, across)};
      }
    }
  }
  return std::nullopt;
}

std::optional<std::vector<Point>> points_on(const Event& event, const Screen& screen,
                                            NodeRef target) {
  const Node& node = target.in(screen);
  if (event.kind == EventKind::call) return std::vector<Point>();
  if (event.kind == EventKind::scroll) return scroll_stroke(screen, target, event.direction);
  if (event.kind == EventKind::type && node.has(Node::focused) &&
      screen.windows[target.window].focused) {
    return std::vector<Point>();
  }
  std::vector<Point> points = event.points;
  for (Point& point : points) point = moved(point, event.target->bounds, node.bounds);
  if (points.size() > 1 || event.kind == EventKind::pick || event.kind == EventKind::select)
    return points;
  if (!points.empty() && reaches(screen, target, points.front(), Touch::press)) return points;
  const std::optional<Point> uncovered = reachable_point(screen, target, Touch::press);
  if (!uncovered) return std::nullopt;
  return std::vector{*uncovered};
}

// A title may count or tell the time, so an app's only notification is taken for the one meant.
std::optional<Event> aim_at_notification(Event event, const Screen& screen) {
  const std::vector<Notification>& all = screen.notifications;
  const auto found =
      all.size() == 1 ? all.begin() : std::ranges::find(all, event.text, &Notification::title);
  if (found == all.end() || event.number > std::ssize(found->buttons)) return std::nullopt;
  event.text = found->title;
  event.spot.notification = static_cast<std::size_t>(found - all.begin());
  return event;
}

}  // namespace

std::string_view label_of(const Window& window, std::size_t node) {
  return own_label(window.nodes[labelling_node(window, node)]);
}

Selector selector_of(const Screen& screen, NodeRef target, EventKind kind) {
  const Window& window = screen.windows[target.window];
  const Node& node = target.in(screen);
  Selector selector{
      .window = window.kind, .class_name = node.class_name, .id = node.id, .bounds = node.bounds};
  if (is_named_by_label(kind)) {
    const Node& labelling = window.nodes[labelling_node(window, target.node)];
    selector.label = own_label(labelling);
    selector.label_is_description = !selector.label.empty() && shown_label(labelling).empty();
    selector.label_is_inside = &labelling != &node;
  }
  if (selector.label.empty()) selector.appearance = {appearance_of(screen, target)};
  const std::vector<NodeRef> alike = matches(selector, screen, kind);
  selector.index = static_cast<int>(std::ranges::find(alike, target) - alike.begin());
  return selector;
}

std::optional<NodeRef> find(const Selector& selector, const Screen& screen, EventKind kind) {
  if (selector.class_name == any_class) return find_in_any_class(selector, screen, kind);
  const std::vector<NodeRef> exact = matches(selector, screen, kind);
  const auto index = static_cast<std::size_t>(selector.index);
  if (!selector.row.empty()) {
    const auto is_in_the_row = [&](NodeRef node) {
      return row_name(screen.windows[node.window], node.node) == selector.row;
    };
    if (index < exact.size() && is_in_the_row(exact[index])) return exact[index];
    const auto other = std::ranges::find_if(exact, is_in_the_row);
    if (other != exact.end()) return *other;
  }
  if (index < exact.size()) return exact[index];
  // A button whose text shows a count or a date is still that button, if its id is its alone.
  if (selector.id.empty() || index > 0) return std::nullopt;
  const std::vector<NodeRef> relabelled = nodes_like(selector, screen);
  if (relabelled.size() != 1) return std::nullopt;
  return relabelled.front();
}

Event with_target(Event event, const Screen& screen) {
  if (event.kind != EventKind::tap || event.target) return event;
  if (const std::optional<NodeRef> node = node_at(screen, event.points.front())) {
    event.target = selector_of(screen, *node, event.kind);
  }
  return event;
}

std::optional<Event> aim(Event event, const Screen& screen) {
  if (event.kind == EventKind::notification) return aim_at_notification(std::move(event), screen);
  if (!event.target) return event;
  const std::optional<NodeRef> target = find(*event.target, screen, event.kind);
  if (!target) return std::nullopt;
  std::optional<std::vector<Point>> points = points_on(event, screen, *target);
  if (!points) return std::nullopt;
  event.points = std::move(*points);
  event.spot.node = *target;
  const bool names_its_row = !event.target->row.empty();
  event.target = selector_of(screen, *target, event.kind);
  return names_its_row ? with_row(std::move(event), screen) : event;
}

Event with_row(Event event, const Screen& screen) {
  if (!event.target) return event;
  const NodeRef node = event.spot.node;
  const std::string_view row = row_name(screen.windows[node.window], node.node);
  if (text_prefix(row, max_label_bytes) != event.target->label) event.target->row = row;
  return event;
}

}  // namespace capuchin
