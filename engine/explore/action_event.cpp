#include "explore/action_event.h"

#include "explore/text_values.h"
#include "model/selector.h"

namespace capuchin {
namespace {

constexpr std::uint32_t wait_millis = 3000;

Event on_node(EventKind kind, const Action& action, const Screen& screen) {
  return {.kind = kind, .target = selector_of(screen, *action.node, kind)};
}

Event free_touch(const Action& action, const Screen& screen, Random& random) {
  const auto somewhere = [&] {
    const int across = random.between(2, 98);
    return action.node->in(screen).bounds.at_percent(across, random.between(2, 98));
  };
  const EventKind press = random.chance(0.85) ? EventKind::tap : EventKind::long_press;
  Event event = on_node(random.chance(0.5) ? press : EventKind::swipe, action, screen);
  event.points.push_back(somewhere());
  if (event.kind == EventKind::swipe) event.points.push_back(somewhere());
  return event;
}

Event typing(const Action& action, const Screen& screen, Random& random) {
  Event event = on_node(EventKind::type, action, screen);
  const Node& field = action.node->in(screen);
  event.text = random.chance(0.8) ? valid_text(field, random) : awkward_text(field, random);
  return event;
}

// Less fits on a screen that lies on its side, so it is mostly turned back at once.
std::vector<Event> rotation(const Screen& screen, Random& random) {
  const Event upright = Event::configure({.landscape = false});
  const Event sideways = Event::configure({.landscape = true});
  if (screen.width > screen.height) return {upright};
  if (random.chance(0.1)) return {sideways};
  return {sideways, upright};
}

}  // namespace

std::vector<Event> events_for(const Action& action, const Screen& screen, Random& random) {
  switch (action.kind) {
    case ActionKind::tap:
      return {on_node(EventKind::tap, action, screen)};
    case ActionKind::long_press:
      return {on_node(EventKind::long_press, action, screen)};
    case ActionKind::type:
      return {typing(action, screen, random)};
    case ActionKind::scroll: {
      Event event = on_node(EventKind::scroll, action, screen);
      event.direction = action.direction;
      return {event};
    }
    case ActionKind::touch:
      return {free_touch(action, screen, random)};
    case ActionKind::edge_swipe: {
      Event event = on_node(EventKind::swipe, action, screen);
      const Rect& bounds = action.node->in(screen).bounds;
      event.points = {bounds.at_percent(1, 50), bounds.at_percent(80, 50)};
      return {event};
    }
    case ActionKind::enter:
      return {Event::press(keycode::enter)};
    case ActionKind::menu:
      return {Event::press(keycode::menu)};
    case ActionKind::back:
      return {Event::press(keycode::back)};
    case ActionKind::launch:
      return {Event::launch()};
    case ActionKind::accept:
      return {Event::accept()};
    case ActionKind::rotate:
      return rotation(screen, random);
    case ActionKind::leave:
      return {Event::press(keycode::home), Event::launch()};
    case ActionKind::kill:
      return {Event::kill(), Event::launch()};
    case ActionKind::wait:
      break;
  }
  return {Event::wait(wait_millis)};
}

}  // namespace capuchin
