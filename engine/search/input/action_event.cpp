#include "search/input/action_event.h"

#include <array>
#include <cmath>

#include "search/input/strokes.h"

namespace capuchin {
namespace {

constexpr std::uint32_t wait_millis = 3000;

class EventMaker {
 public:
  EventMaker(const Action& action, const Episode& episode, SharedState& shared, Random& random)
      : action_(action),
        screen_(episode.screen()),
        phone_(episode.trace().sequence.device),
        shared_(shared),
        random_(random) {}

  std::vector<Event> events() {
    using enum ActionKind;
    switch (action_.kind) {
      case tap:
        return {as_chosen(on_node(EventKind::tap))};
      case long_press:
        return {as_chosen(on_node(EventKind::long_press))};
      case type:
        return typing();
      case scroll:
        return {scrolling()};
      case fling:
        return {strokes::fling(action_, screen_)};
      case set_value:
        return {setting()};
      case touch:
        return {strokes::free_touch(action_, screen_, random_)};
      case gesture:
        return {strokes::gesture(action_, screen_, random_)};
      case move_row:
        return {strokes::move_row(action_, screen_, random_)};
      case tap_two:
        return {strokes::tap_two(action_, screen_)};
      case edge_swipe:
        return {strokes::edge_swipe(action_, screen_)};
      case pull_down:
        return {strokes::pull_down(action_, screen_)};
      case slide:
        return {strokes::slide(screen_, random_)};
      case submit:
        return {{.kind = EventKind::submit}};
      case menu:
        return {Event::press(keycode::menu)};
      case other_key:
        return {Event::press(random_.pick(std::array{keycode::search, keycode::search,
                                                     keycode::volume_up, keycode::volume_down}))};
      case back:
        return {Event::press(keycode::back)};
      case launch:
        return {Event::launch()};
      case accept:
        return {Event::accept()};
      case rotate:
        return {rotation()};
      case pause:
        return {as_chosen({.kind = EventKind::pause})};
      case leave:
        return {as_chosen({.kind = EventKind::restart})};
      case kill:
        return {Event::kill(), Event::launch()};
      case change_settings:
        return other_settings();
      case change_network:
        return {Event::configure(
            {.network = random_.pick(std::array{NetworkKind::wifi, NetworkKind::wifi,
                                                NetworkKind::mobile, NetworkKind::none})})};
      case move_sd_card:
        return {Event::configure({.sd_card = true}), Event::configure({.sd_card = false})};
      case broadcast:
        return {{.kind = EventKind::intent, .intent = {screen_.broadcasts.at(action_.index)}}};
      case notification:
        return {{.kind = EventKind::notification,
                 .text = screen_.notifications.at(action_.index).title,
                 .number = action_.variant}};
      case wait:
        break;
    }
    return {Event::wait(wait_millis)};
  }

 private:
  Event on_node(EventKind kind) const { return strokes::on_node(kind, action_, screen_); }

  Event as_chosen(Event event) const {
    event.approximate = shared_.approximate;
    return event;
  }

  std::vector<Event> typing() {
    Values::Text value = shared_.values.text_for(action_, screen_, random_);
    std::vector<Event> events{as_chosen(on_node(EventKind::type))};
    events.front().text = std::move(value.text);
    if (value.check) events.push_back(*value.check);
    return events;
  }

  Event scrolling() const {
    Event event = on_node(EventKind::scroll);
    event.direction = action_.direction;
    return event;
  }

  Event setting() {
    const NodeRef node = action_.node.value();
    const double value = shared_.values.number_for(node, screen_, random_);
    const Range::Kind kind = node.in(screen_).range.value().kind;
    if (kind == Range::Kind::slider) return strokes::move_slider(action_, screen_, value);
    Event event = on_node(kind == Range::Kind::picker ? EventKind::pick : EventKind::select);
    event.number = static_cast<int>(std::lround(value));
    return as_chosen(event);
  }

  // Less fits on a screen that lies on its side, so it is mostly turned back at once.
  Event rotation() {
    if (screen_.width > screen_.height) return Event::configure({.landscape = false});
    if (random_.chance(0.1)) return Event::configure({.landscape = true});
    return as_chosen({.kind = EventKind::relaunch});
  }

  // Each is changed back, since the model knows widgets by their labels and places.
  std::vector<Event> other_settings() {
    if (random_.chance(0.5))
      return {Event::configure({.dark = !phone_.dark}), Event::configure({.dark = phone_.dark})};
    return {Event::configure({.font_percent = 130}), Event::configure({.font_percent = 100})};
  }

  const Action& action_;
  const Screen& screen_;
  const DeviceSettings& phone_;
  SharedState& shared_;
  Random& random_;
};

}  // namespace

std::vector<Event> events_for(const Action& action, const Episode& episode, SharedState& shared,
                              Random& random) {
  return EventMaker(action, episode, shared, random).events();
}

}  // namespace capuchin
