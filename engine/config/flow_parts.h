#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/events/event.h"

// What Maestro flows and Robo scripts write alike.
namespace capuchin {

constexpr int max_flow_millis = 3'600'000;
constexpr int max_flow_number = 100'000;
// A swipe that takes this long does not fling.
constexpr int slow_swipe_millis = 800;

// "title" of "org.example:id/title". Screens give ids without their packages.
inline std::string plain_id(const std::string& id) {
  constexpr std::string_view mark = ":id/";
  const std::size_t found = id.find(mark);
  return found == std::string::npos ? id : id.substr(found + mark.size());
}

// In per cent, for a finger that moves in that direction.
inline std::vector<Point> swipe_towards(Direction direction) {
  if (direction == Direction::up) return {{50, 70}, {50, 15}};
  if (direction == Direction::down) return {{50, 25}, {50, 85}};
  if (direction == Direction::left) return {{90, 50}, {10, 50}};
  return {{10, 50}, {90, 50}};
}

}  // namespace capuchin
