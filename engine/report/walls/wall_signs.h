#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/limit_kind.h"
#include "model/screen_map.h"

namespace capuchin {

// Something on a page that may keep a user from going on.
struct WallSign {
  WallKind kind = WallKind::runtime;
  std::string evidence;
  bool is_regular = true;  // it is met on at least every other visit
};

// A limit that stops nothing, such as a library's check in the background, is no sign.
std::vector<WallSign> signs_on(const MapPage& page);

}  // namespace capuchin
