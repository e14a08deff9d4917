#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "model/intent_map.h"
#include "report/report.h"

// What reports call the values of each enumeration, in the order of its declaration.
namespace capuchin {

template <std::size_t count>
using Names = std::array<std::string_view, count>;

constexpr Names<6> names_of(FindingKind) {
  return {"crash", "hang", "assertion", "data-loss", "logic", "exit"};
}
constexpr Names<4> names_of(Recipient) { return {"activity", "service", "receiver", "provider"}; }
constexpr Names<4> names_of(Context::Source) { return {"sender", "link", "branch", "failure"}; }
constexpr Names<3> names_of(Fate) { return {"still-there", "fixed", "not-checked"}; }
constexpr Names<4> names_of(Verdict) { return {"confirmed", "likely", "unlikely", "pruned"}; }
constexpr Names<3> names_of(Severity) { return {"error", "warning", "note"}; }
constexpr Names<9> names_of(WallKind) {
  return {"server",        "password", "native-library", "web-content", "splash-screen",
          "play-services", "device",   "app-error",      "runtime"};
}
constexpr Names<3> names_of(NetworkKind) { return {"none", "wifi", "mobile"}; }
constexpr Names<3> names_of(Reach) { return {"user", "other-app", "forced"}; }
constexpr Names<3> names_of(EntryKind) { return {"activity", "service", "receiver"}; }
constexpr Names<4> names_of(WindowKind) { return {"activity", "dialog", "popup", "overlay"}; }
constexpr Names<4> names_of(Direction) { return {"up", "down", "left", "right"}; }
constexpr Names<27> names_of(EventKind) {
  return {"tap",        "long-press",  "scroll", "swipe",  "pinch",        "type",    "key",
          "trackball",  "wait",        "launch", "accept", "configure",    "kill",    "drag",
          "double-tap", "two-fingers", "submit", "pause",  "notification", "intent",  "trim-memory",
          "sensor",     "call",        "pick",   "select", "restart",      "relaunch"};
}

template <typename Enumeration>
constexpr std::string_view name_of(Enumeration value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <typename Enumeration>
std::optional<Enumeration> value_named(std::string_view name) {
  const auto names = names_of(Enumeration());
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enumeration>(found - names.begin());
}

}  // namespace capuchin
