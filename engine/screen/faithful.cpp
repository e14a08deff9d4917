#include "screen/faithful.h"

#include "base/error.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

// A user would give up.
constexpr int max_parts = 60;

std::optional<Event> towards_number(const Event& event, const Screen& screen) {
  if (!event.target) return std::nullopt;
  const std::optional<NodeRef> target = find(*event.target, screen, event.kind);
  if (!target) return event;  // aim() will miss it
  const Node& node = target->in(screen);
  if (!node.range) return std::nullopt;
  const double ahead = event.number - node.range->value;
  if (event.kind == EventKind::pick) {
    if (ahead == 0) return std::nullopt;
    return Event{.kind = EventKind::tap,
                 .points = {node.bounds.at_percent(50, ahead > 0 ? 88 : 12)}};
  }
  if (ahead >= 0 && ahead < node.range->shown) return std::nullopt;
  const bool sideways = node.has(Node::scrolls_left | Node::scrolls_right);
  const Direction onward = sideways ? Direction::right : Direction::down;
  const Direction back = sideways ? Direction::left : Direction::up;
  return Event{.kind = EventKind::scroll,
               .target = selector_of(screen, *target, EventKind::scroll),
               .direction = ahead > 0 ? onward : back};
}

}  // namespace

Event made_faithful(Event event) {
  event.approximate = false;
  return event;
}

std::optional<Event> next_part(const Event& event, const Screen& screen, int given) {
  if (event.approximate || !has_trait(event.kind, event_trait::in_parts)) {
    return given == 0 ? std::optional(event) : std::nullopt;
  }
  if (event.kind == EventKind::pick || event.kind == EventKind::select) {
    return given < max_parts ? towards_number(event, screen) : std::nullopt;
  }
  if (given >= 2) return std::nullopt;
  if (event.kind == EventKind::restart) {
    return given == 0 ? Event::press(keycode::home) : Event::launch();
  }
  if (event.kind != EventKind::relaunch) throw Error("this kind of event has no parts");
  return Event::configure({.landscape = screen.width <= screen.height && given == 0});
}

}  // namespace capuchin
