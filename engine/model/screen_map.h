#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/fingerprint.h"
#include "model/events/sequence.h"
#include "model/wall.h"

namespace capuchin {

// A screen as a report shows it.
struct Thumbnail {
  std::string activity;
  std::vector<std::string> texts;
  std::string png;  // may be empty
};

// The screens that a person would take for one.
struct MapPage {
  Thumbnail thumbnail;
  WindowKind window = WindowKind::activity;  // the top one
  Sequence prefix;                    // a short one, which ends with the step from the parent
  std::optional<std::size_t> parent;  // is less deep, so there are no cycles
  std::set<std::size_t> links;        // the other pages that it led to
  std::set<std::string> names;        // ids and texts that were seen on it
  std::uint64_t visits = 0;
  std::set<Fingerprint> layouts;
  std::set<Fingerprint> families;  // of the actions on the first of those
  std::size_t depth = SIZE_MAX;    // the length of the shortest trace to it
  // The rest tell only of what a user did, without intents from other apps or direct calls.
  bool reached_by_user = false;
  bool takes_input = false;
  std::map<std::string, Encounters> obstacles;  // the runtime's limits, and those of model/wall.h
};

using ScreenMap = std::vector<MapPage>;

}  // namespace capuchin
