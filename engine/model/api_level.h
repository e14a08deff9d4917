#pragma once

#include <algorithm>

namespace capuchin {

// The versions of Android that the embedded device runs.
constexpr int oldest_api_level = 35;
constexpr int newest_api_level = 37;

// In the settings of a phone that the user has described without a level.
constexpr int unnamed_api_level = 0;

constexpr bool is_embedded_api_level(int level) {
  return level >= oldest_api_level && level <= newest_api_level;
}

// The level that an app runs on unless the user names another.
constexpr int usual_api_level(int min_sdk, int target_sdk) {
  return std::clamp(std::max(min_sdk, target_sdk), oldest_api_level, newest_api_level);
}

// 16 for the embedded level 36.
constexpr int android_version(int level) { return level - 20; }

}  // namespace capuchin
