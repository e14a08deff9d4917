#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/screen_map.h"

namespace capuchin {

// Something on a page that may keep a user from going on.
struct WallSign {
  WallKind kind = WallKind::runtime;
  std::string evidence;
  bool is_regular = true;  // it is met on at least every other visit
};

// The kind of wall that a limit of the runtime makes if it stops the app.
WallKind wall_kind_of(const std::string& limit);

// A limit that stops nothing, such as a library's check in the background, is no sign.
std::vector<WallSign> signs_on(const MapPage& page);

}  // namespace capuchin
