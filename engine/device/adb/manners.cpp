#include "device/adb/manners.h"

#include <algorithm>

#include "device/adb/phone_commands.h"

namespace capuchin {
namespace {

bool is_the_apps_key(int key) {
  constexpr int digit_0 = 7;
  constexpr int letter_a = 29;
  constexpr int space = 62;
  constexpr int backspace = 67;
  return (key >= digit_0 && key <= keycode::dpad_center) || (key >= letter_a && key <= space) ||
         key == keycode::enter || key == backspace || key == keycode::menu;
}

// A stroke from an edge pulls the shade down, or goes Home or Back.
bool avoids_the_edges(Point point, const Screen& screen, int density) {
  const auto pixels = [density](int dp) { return dp * density / 160; };
  const int side = pixels(screen.width > screen.height ? 48 : 24);
  return Rect{side, pixels(48), screen.width - side, screen.height - pixels(48)}.contains(point);
}

}  // namespace

bool is_mannerly(const Event& event, const Screen& screen, int density) {
  using enum EventKind;
  if (is_beyond_a_phone(event)) return false;
  if (event.kind == key && event.key == keycode::back) return screen.owner != ScreenOwner::home;
  if (event.kind == key && event.key == keycode::home) return true;
  if (!has_trait(event.kind, event_trait::to_focus) && event.points.empty()) return true;
  if (screen.owner != ScreenOwner::app || screen.windows.empty()) return false;
  const bool stays_on_its_view = event.target && event.points.size() == 1;
  if (event.points.empty() || stays_on_its_view) return true;
  const std::size_t landings =
      has_trait(event.kind, event_trait::several_fingers) ? event.points.size() : 1;
  return std::all_of(event.points.begin(),
                     event.points.begin() + static_cast<std::ptrdiff_t>(landings),
                     [&](Point point) { return avoids_the_edges(point, screen, density); });
}

bool needs_agent(const Event& event, const std::string& package) {
  return event.approximate || event.kind == EventKind::call ||
         (event.kind == EventKind::intent && command_to_send(event.intent, package).empty());
}

bool is_beyond_a_phone(const Event& event) {
  using enum EventKind;
  const SettingsChange& change = event.change;
  const Intent& sent = event.intent;
  switch (event.kind) {
    case key:
      return event.key != keycode::back && event.key != keycode::home &&
             !is_the_apps_key(event.key);
    case configure:
      return change.locale || change.network || change.sd_card || change.do_not_disturb;
    case intent:
      return sent.component.empty() || sent.recipient == Recipient::provider ||
             (!sent.verbatim && !sent.type.empty());
    case pause:
      return !event.approximate;
    default:
      return !has_trait(event.kind, event_trait::on_phone);
  }
}

}  // namespace capuchin
