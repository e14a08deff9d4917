#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace capuchin {

// What a row of the table below can say of a kind. Leaving a trait out is the careful choice.
namespace event_trait {
enum : std::uint32_t {
  none = 0,
  on_phone = 1 << 0,         // someone's real phone may be given it
  target_suffices = 1 << 1,  // with a target, it needs no points
  ignores_label = 1 << 2,    // its target's text may change, so the selector has no label
  // Its approximate form calls a handler of the target, or of the activity. See screen/faithful.h.
  calls_view = 1 << 3,
  calls_activity = 1 << 4,
  in_parts = 1 << 5,         // a person does it by several other events, which next_part gives
  to_focus = 1 << 6,         // it goes to the view that has the focus
  several_fingers = 1 << 7,  // more points than the first may be where a finger lands
  relative = 1 << 8,         // its points are movements, not places on the screen
  acts_twice = 1 << 9,       // the second time on a screen that nobody has looked at
  rare = 1 << 10,            // today's phones cannot give it
  // It uses that member of Event, whose name in JSON is the same.
  with_direction = 1 << 11,
  with_key = 1 << 12,
  with_click = 1 << 13,
  with_reading = 1 << 14,
  with_call = 1 << 15,
  with_intent = 1 << 16,
  with_change = 1 << 17,
  with_fault = 1 << 18,
};
}  // namespace event_trait

struct EventKindRow {
  // What Event::number means to a kind.
  struct Number {
    const char* name = nullptr;  // in JSON; null if it has no meaning
    int least = INT32_MIN;
    int most = INT32_MAX;
    bool is_required = true;
  };

  std::string_view name;   // in JSON
  std::size_t points = 0;  // the fewest that it needs
  std::uint32_t traits = 0;
  const char* text = nullptr;  // the name of Event::text in JSON; null if it has no meaning
  Number number;
};

// ROW(kind, name, points, traits[, .text][, .number]). Hashes of events hold the kind's position,
// so a new row goes at the end.
// clang-format off
#define CAPUCHIN_EVENT_KINDS(ROW)                                                                  \
  ROW(tap, "tap", 1, on_phone | target_suffices | calls_view)                                      \
  ROW(long_press, "long-press", 1, on_phone | target_suffices | calls_view)                        \
  /* Reveals what lies in `direction`, without a fling, from points[0] to points[1]. */            \
  ROW(scroll, "scroll", 2, on_phone | target_suffices | ignores_label | with_direction)            \
  /* One finger along the points. */                                                               \
  ROW(swipe, "swipe", 2, on_phone | ignores_label)                                                 \
  /* One finger from points[0] to points[1], another from points[2] to points[3]. */               \
  ROW(pinch, "pinch", 4, on_phone | ignores_label | several_fingers)                               \
  /* Taps points[0], if there is one, then replaces the field's content with `text`. */            \
  ROW(type, "type", 0, on_phone | calls_view | to_focus, .text = "text")                           \
  ROW(key, "key", 0, on_phone | to_focus | with_key)                                               \
  /* Rolls by each of the points, then presses the ball if `click`. */                             \
  ROW(trackball, "trackball", 0, relative | acts_twice | rare | with_click)                        \
  ROW(wait, "wait", 0, on_phone)                                                                   \
  /* Opens the app again, keeping its data. */                                                     \
  ROW(launch, "launch", 0, on_phone)                                                               \
  /* Does what the other app in front is for, such as granting a permission. */                    \
  ROW(accept, "accept", 0, on_phone)                                                               \
  /* Makes the `change` to the phone's settings, or to how it is held. */                          \
  ROW(configure, "configure", 0, on_phone | with_change)                                           \
  /* Goes Home, where Android ends the app's process for want of memory. */                        \
  ROW(kill, "kill", 0, on_phone)                                                                   \
  /* Holds points[0] until it lifts, then moves to points[1]. */                                   \
  ROW(drag, "drag", 2, on_phone)                                                                   \
  ROW(double_tap, "double-tap", 1, on_phone | target_suffices | acts_twice)                        \
  ROW(two_fingers, "two-fingers", 2, on_phone | several_fingers)                                   \
  /* Presses the keyboard's action key. */                                                         \
  ROW(submit, "submit", 0, on_phone | to_focus)                                                    \
  /* Another app's see-through screen comes and goes. */                                           \
  ROW(pause, "pause", 0, on_phone | calls_activity)                                                \
  /* Taps the notification with that title, or one of its buttons, counted from 1. */              \
  ROW(notification, "notification", 0, none, .text = "title",                                      \
      .number = {.name = "button", .least = 0, .most = 1000, .is_required = false})                \
  /* Another app, or the system, sends the `intent`. */                                            \
  ROW(intent, "intent", 0, on_phone | with_intent)                                                 \
  /* The system asks for memory back, at a trim_level. */                                          \
  ROW(trim_memory, "trim-memory", 0, on_phone, .number = {"level", 1, 80})                         \
  /* The sensor of that type gives one `reading`. */                                               \
  ROW(sensor, "sensor", 0, with_reading, .number = {"sensor"})                                     \
  /* Nobody can do this. Its target is the view that has the listener. */                          \
  ROW(call, "call", 0, on_phone | with_call)                                                       \
  /* Turns a picker to the number. */                                                              \
  ROW(pick, "pick", 0, on_phone | in_parts | calls_view | ignores_label,                           \
      .number = {"number", -1'000'000'000, 1'000'000'000})                                         \
  /* Brings that position of a list into view. */                                                  \
  ROW(select, "select", 0, on_phone | in_parts | calls_view | ignores_label,                       \
      .number = {"number", -1'000'000'000, 1'000'000'000})                                         \
  /* Leaves the app and returns. */                                                                \
  ROW(restart, "restart", 0, on_phone | in_parts | calls_activity)                                 \
  /* Has the activity made anew. */                                                                \
  ROW(relaunch, "relaunch", 0, on_phone | in_parts | calls_activity)                               \
  /* From now on the endpoint has the `fault`. As a first step, it precedes the first start. */    \
  ROW(server, "server", 0, with_fault, .text = "endpoint")
// clang-format on

#define CAPUCHIN_ENUMERATOR(kind, ...) kind,
enum class EventKind : std::uint8_t { CAPUCHIN_EVENT_KINDS(CAPUCHIN_ENUMERATOR) };
#undef CAPUCHIN_ENUMERATOR

#define CAPUCHIN_ROW(kind, json_name, point_count, all_traits, ...) \
  EventKindRow{.name = (json_name), .points = (point_count), .traits = (all_traits), __VA_ARGS__},
inline constexpr std::array event_kinds = [] {
  using namespace event_trait;
  return std::array{CAPUCHIN_EVENT_KINDS(CAPUCHIN_ROW)};
}();
#undef CAPUCHIN_ROW

constexpr const EventKindRow& row_of(EventKind kind) {
  return event_kinds.at(static_cast<std::size_t>(kind));
}

constexpr bool has_trait(EventKind kind, std::uint32_t any_of) {
  return (row_of(kind).traits & any_of) != 0;
}

constexpr bool has_approximate_form(EventKind kind) {
  return has_trait(kind, event_trait::calls_view | event_trait::calls_activity);
}

// Empty past the last kind.
constexpr std::string_view name_of(EventKind kind) {
  return static_cast<std::size_t>(kind) < event_kinds.size() ? row_of(kind).name : "";
}

}  // namespace capuchin
