#pragma once

#include <vector>

#include "model/code/coverage.h"
#include "model/limits.h"
#include "model/screen_map.h"

namespace capuchin {

// What kept a user's steps from parts of the app. Those at which the run is stuck come first.
std::vector<Wall> find_walls(const ScreenMap& map, const Coverage& coverage);

// For an app that has never shown a screen.
std::vector<Wall> walls_at_the_start(const Limits& limits);

}  // namespace capuchin
