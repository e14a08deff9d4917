#include "triage/ordinary_input.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "oracles/rare_input.h"
#include "screen/selector.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

using Events = std::vector<Event>;

constexpr std::size_t max_buttons_for_a_key = 4;

// How likely the button is to do what the key does; 0 if not at all.
int likeness(int key, const Screen& screen, NodeRef button) {
  const Node& node = button.in(screen);
  std::string name = node.class_name + " " + node.id + " ";
  name += label_of(screen.windows[button.window], button.node);
  std::ranges::transform(name, name.begin(), [](unsigned char each) { return std::tolower(each); });
  const auto says = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  if (key == keycode::search) return says("search") ? 1 : 0;
  if (key != keycode::menu) return node.has(Node::focused | Node::selected) ? 1 : 0;
  if (says("overflow") || says("more options")) return 4;
  // In a shrunk app and another language, only its place in the top bar's corner tells it.
  const bool is_top_icon = node.text.empty() && 5 * node.bounds.bottom <= screen.height;
  if (is_top_icon && 10 * node.bounds.right >= 9 * screen.width) return 3;
  if (says("menu") || says("drawer")) return 2;
  return is_top_icon ? 1 : 0;
}

std::vector<Events> taps_in_place_of(const Event& key, const Screen& screen) {
  std::vector<std::pair<int, Event>> rated;
  for (const Action& action : state_of(screen).actions) {
    if (action.kind != ActionKind::tap || !action.node) continue;
    const int rating = likeness(key.key, screen, *action.node);
    const std::optional<Point> point = reachable_point(screen, *action.node, Touch::press);
    if (rating == 0 || !point) continue;
    rated.emplace_back(-rating, Event{.kind = EventKind::tap,
                                      .target = selector_of(screen, *action.node, EventKind::tap),
                                      .points = {*point}});
  }
  std::ranges::stable_sort(rated, {}, &std::pair<int, Event>::first);
  std::vector<Events> taps;
  for (const auto& [rating, tap] : rated) {
    if (taps.size() < max_buttons_for_a_key) taps.push_back({tap});
  }
  return taps;
}

// What a person might do in place of the step, the likeliest first. Empty for an ordinary step.
std::vector<Events> substitutes_for(const Trace& trace, std::size_t step, const Screen& screen) {
  Event event = trace.sequence.events[step];
  if (is_hasty(event) && step + 1 < trace.length()) {
    event.settle_millis = human_gap_millis;
    if (!needs_rare_key(event)) return {{event}};
  }
  if (!needs_rare_key(event)) return {};
  std::vector<Events> all = taps_in_place_of(event, screen);
  // Menu also closes a menu.
  if (event.key == keycode::menu && trace.hashes[step].screen_kind == ScreenKind::cover)
    all.insert(all.begin(), {Event::press(keycode::back)});
  const bool did_nothing =
      step + 1 < trace.length() && trace.hashes[step].content == trace.hashes[step + 1].content;
  all.insert(did_nothing ? all.begin() : all.end(), Events());
  return all;
}

Events joined(const std::vector<Events>& parts) {
  Events events;
  for (const Events& part : parts) events.insert(events.end(), part.begin(), part.end());
  return events;
}

}  // namespace

Trace with_ordinary_input(Trace trace, std::span<const Screen> screens, const Attempt& attempt,
                          const std::function<bool()>& exhausted) {
  std::vector<std::vector<Events>> substitutes;
  std::vector<Events> parts;
  std::vector<Events> likeliest;
  for (std::size_t step = 0; step < trace.length(); ++step) {
    substitutes.push_back(substitutes_for(trace, step, screens[step]));
    parts.push_back({trace.sequence.events[step]});
    likeliest.push_back(substitutes.back().empty() ? parts.back() : substitutes.back().front());
  }
  if (std::optional<Trace> taken = attempt(joined(likeliest))) return std::move(*taken);
  // From the end, since a tap in place of the D-pad's centre makes the arrows before it needless.
  for (std::size_t step = parts.size(); step-- > 0;) {
    for (const Events& substitute : substitutes[step]) {
      std::vector<Events> changed = parts;
      changed[step] = substitute;
      if (exhausted() || changed == likeliest) continue;
      if (std::optional<Trace> taken = attempt(joined(changed))) {
        trace = std::move(*taken);
        parts = std::move(changed);
        break;
      }
    }
  }
  return trace;
}

}  // namespace capuchin
