#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/events/call.h"
#include "model/events/event_kind.h"
#include "model/events/intent.h"
#include "model/screen.h"
#include "model/servers/fault.h"

namespace capuchin {

// What a person would say of a node that has no label: "the switch beside \"Wi-Fi\"". It is no part
// of what a selector is.
struct Appearance {
  std::string words;

  bool operator==(const Appearance& /*other*/) const { return true; }
};

// Names a node by what stays the same from one run to the next.
struct Selector {
  WindowKind window = WindowKind::activity;
  std::string class_name;
  std::string id;
  std::string label;  // what a person would call it; empty for a target of scrolling
  int index = 0;      // among the nodes that agree in all of the above
  Rect bounds;        // where it was when the event's points were chosen
  // Other tools must be told where to look for the label.
  bool label_is_description = false;
  bool label_is_inside = false;
  std::string row;  // if given, a match in the list's row of this name comes before `index`
  Appearance appearance;

  bool operator==(const Selector&) const = default;
};

enum class Direction : std::uint8_t { up, down, left, right };

// android.view.KeyEvent.KEYCODE_*
namespace keycode {
constexpr int home = 3;
constexpr int back = 4;
constexpr int call = 5;
constexpr int end_call = 6;
constexpr int dpad_up = 19;
constexpr int dpad_down = 20;
constexpr int dpad_left = 21;
constexpr int dpad_right = 22;
constexpr int dpad_center = 23;
constexpr int volume_up = 24;
constexpr int volume_down = 25;
constexpr int power = 26;
constexpr int enter = 66;
constexpr int menu = 82;
constexpr int search = 84;
constexpr int mute = 91;
constexpr int volume_mute = 164;
constexpr int sleep = 223;
constexpr int soft_sleep = 276;
constexpr int last = 288;
}  // namespace keycode

// The levels of android.content.ComponentCallbacks2.
namespace trim_level {
constexpr int running_critical = 15;
constexpr int ui_hidden = 20;  // from here on, the app is not in front
constexpr int complete = 80;
inline constexpr std::array all{5, 10, running_critical, ui_hidden, 40, 60, complete};
}  // namespace trim_level

enum class NetworkKind : std::uint8_t { none, wifi, mobile };

// What is absent stays as it is.
struct SettingsChange {
  std::optional<bool> landscape;
  std::optional<bool> dark;
  std::optional<std::string> locale;
  std::optional<int> font_percent;
  std::optional<NetworkKind> network;
  std::optional<bool> sd_card;
  std::optional<bool> do_not_disturb;

  bool operator==(const SettingsChange&) const = default;
};

// Where aim() found an event's target on one screen. It is no part of what the event is.
struct Spot {
  NodeRef node;
  std::size_t notification = 0;

  bool operator==(const Spot& /*other*/) const { return true; }
};

// One thing that a user does. Its kind's row in event_kind.h says which members it uses.
struct Event {
  EventKind kind = EventKind::wait;
  std::optional<Selector> target;  // without one, the points are used as they are
  std::vector<Point> points;
  Direction direction = Direction::down;
  std::string text;
  int key = 0;
  bool click = false;
  SettingsChange change;
  int number = 0;
  Intent intent;
  std::vector<float> reading;
  Call call;
  Fault fault;
  // The handler is called, without the input that would lead to it. See screen/faithful.h.
  bool approximate = false;
  // In a finding: the steps without those that are inserted show what should have happened.
  bool inserted = false;
  Spot spot;
  // The virtual time for which the app may work afterwards. Absent: until it is quiet.
  std::optional<std::uint32_t> settle_millis;

  static Event press(int key) { return {.kind = EventKind::key, .key = key}; }
  static Event wait(std::uint32_t millis) { return {.settle_millis = millis}; }
  static Event accept() { return {.kind = EventKind::accept}; }
  static Event launch() { return {.kind = EventKind::launch}; }
  static Event kill() { return {.kind = EventKind::kill}; }
  static Event server(std::string_view endpoint, Fault fault) {
    return {.kind = EventKind::server, .text = std::string(endpoint), .fault = std::move(fault)};
  }
  static Event configure(SettingsChange change) {
    return {.kind = EventKind::configure, .change = std::move(change)};
  }

  bool operator==(const Event&) const = default;
};

}  // namespace capuchin
