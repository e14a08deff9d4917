#include "search/input/script_events.h"

#include <algorithm>
#include <array>

#include "screen/selector.h"

namespace capuchin {
namespace {

constexpr std::uint32_t pressable = Node::clickable | Node::long_clickable | Node::editable;

std::uint32_t scroll_flag(Direction direction) {
  constexpr std::array flags{Node::scrolls_up, Node::scrolls_down, Node::scrolls_left,
                             Node::scrolls_right};
  return flags.at(static_cast<std::size_t>(direction));
}

// Those within a finger's reach that have all of the flags.
std::vector<NodeRef> nodes_with(std::uint32_t flags, const Screen& screen) {
  std::vector<NodeRef> found;
  for (NodeRef node; node.window < screen.windows.size(); ++node.window) {
    const Window& window = screen.windows[node.window];
    for (node.node = 0; window.touchable && node.node < window.nodes.size(); ++node.node) {
      if ((node.in(screen).flags & flags) == flags) found.push_back(node);
    }
  }
  return found;
}

Event aimed_at(NodeRef node, Event event, const Screen& screen) {
  event.target = selector_of(screen, node, event.kind);
  return event;
}

Event spread_over(const Rect& area, const ScriptStep& step) {
  Event event = step.event;
  if (!step.in_percent) return event;
  for (Point& point : event.points) point = area.at_percent(point.x, point.y);
  return event;
}

// The system's own dialogs have no views here.
std::optional<Event> answer_to_other_app(const ViewPattern& button) {
  const auto is_any_of = [&](std::initializer_list<std::string_view> labels) {
    return std::ranges::any_of(labels, [&](std::string_view label) {
      return button.matches_text(label) || button.id.matches(label);
    });
  };
  if (is_any_of({"Allow", "While using the app", "Only this time", "permission_allow_button",
                 "permission_allow_foreground_only_button"})) {
    return Event::accept();
  }
  if (is_any_of({"Deny", "Don't allow", "permission_deny_button"}))
    return Event::press(keycode::back);
  return std::nullopt;
}

std::optional<Event> typing(const ScriptStep& step, const Screen& screen) {
  std::vector<NodeRef> fields;
  if (!step.view) {
    fields = nodes_with(Node::editable | Node::focused, screen);
  } else {
    const std::vector<NodeRef> named = views_like(*step.view, screen);
    fields = nodes_with(Node::editable, screen);
    std::erase_if(fields, [&](NodeRef field) {
      const auto leads_to_it = [&](NodeRef node) {
        return holder_of(node, screen, Node::editable) == field;
      };
      return std::ranges::none_of(named, leads_to_it) &&
             !names_field(step.view->name, screen, field);
    });
  }
  const std::size_t index = step.view ? step.view->index : 0;
  if (index >= fields.size()) return std::nullopt;
  return aimed_at(fields[index], step.event, screen);
}

std::optional<Event> touching(const ScriptStep& step, const ViewPattern& view,
                              const Screen& screen) {
  const bool scrolls = step.event.kind == EventKind::scroll;
  const std::uint32_t needed = scrolls ? scroll_flag(step.event.direction) : pressable;
  std::vector<NodeRef> found = views_like(view, screen);
  std::erase_if(found, [&](NodeRef node) { return !screen.windows[node.window].touchable; });
  // A heading often has the text of the button under it.
  if (view.index == 0) {
    std::ranges::stable_partition(
        found, [&](NodeRef node) { return holder_of(node, screen, needed).has_value(); });
  }
  if (view.index >= found.size()) return std::nullopt;

  const NodeRef node = found[view.index];
  Event event = spread_over(node.in(screen).bounds, step);
  const std::optional<NodeRef> holder = holder_of(node, screen, needed);
  if (scrolls) return holder ? aimed_at(*holder, event, screen) : Event::wait(0);
  if (event.points.empty()) event.points = {node.in(screen).bounds.at_percent(50, 50)};
  return holder && event.points.size() == 1 ? aimed_at(*holder, event, screen) : event;
}

}  // namespace

std::optional<Event> scrolling(const Screen& screen, Direction direction) {
  const std::vector<NodeRef> lists = nodes_with(scroll_flag(direction), screen);
  if (lists.empty()) return std::nullopt;
  const NodeRef largest = std::ranges::max(lists, {}, [&](NodeRef node) {
    return std::int64_t{node.in(screen).bounds.width()} * node.in(screen).bounds.height();
  });
  return aimed_at(largest, {.kind = EventKind::scroll, .direction = direction}, screen);
}

std::optional<Event> event_for(const ScriptStep& step, const Screen& screen) {
  if (step.event.kind == EventKind::type) return typing(step, screen);
  if (step.view && screen.owner == ScreenOwner::other_app) return answer_to_other_app(*step.view);
  if (step.view) return touching(step, *step.view, screen);
  if (step.event.kind == EventKind::scroll && step.event.points.empty())
    return scrolling(screen, step.event.direction).value_or(Event::wait(0));
  return with_target(spread_over({0, 0, screen.width, screen.height}, step), screen);
}

}  // namespace capuchin
