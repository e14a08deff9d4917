#include "oracles/rare_input.h"

#include <algorithm>
#include <array>
#include <span>

namespace capuchin {

bool needs_rare_key(const Event& event) {
  using namespace keycode;
  constexpr int backspace = 67;
  constexpr int recent_apps = 187;
  // A keyboard on the screen sends Enter and Backspace as keys.
  constexpr std::array usual{home,        back,  recent_apps, volume_up,
                             volume_down, power, enter,       backspace};
  return has_trait(event.kind, event_trait::rare) ||
         (event.kind == EventKind::key && std::ranges::count(usual, event.key) == 0);
}

bool is_hasty(const Event& event) {
  return event.kind != EventKind::wait &&
         event.settle_millis.value_or(human_gap_millis) < human_gap_millis;
}

bool has_rare_key(const Sequence& steps) {
  return std::ranges::any_of(steps.events, needs_rare_key);
}

bool has_haste(const Sequence& steps) {
  const std::span events(steps.events);
  return !events.empty() && std::ranges::any_of(events.first(events.size() - 1), is_hasty);
}

std::string_view rare_input_in(const Sequence& steps) {
  if (has_rare_key(steps)) return "a key that today's phones lack";
  return has_haste(steps) ? "steps that are faster than a person's" : "";
}

}  // namespace capuchin
