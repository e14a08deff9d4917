#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "device/device.h"
#include "explore/discoveries.h"
#include "model/app_code.h"

namespace capuchin {

// What to do about a step whose target is not on the screen.
enum class OnMissing : std::uint8_t { stop, skip };

struct Replay {
  Trace taken;                     // the steps that were given, as they were aimed
  std::size_t steps_done = 0;      // of the sequence; one of them may be several that were given
  std::optional<Symptom> symptom;  // of the app's crash, which ended the replay
  std::string limit;               // or the runtime's shortcoming that did
  std::multimap<std::size_t, std::string> toasts;  // by the number of steps taken before them
  std::vector<std::string> activities;             // in front at each step taken
  Screen end;
  bool made_up = false;  // a call was given an object that was built or changed for it

  bool shows(const std::string& id) const { return symptom && symptom->is_named(id); }
  // The number of the first step that was taken on another screen than the one `expected` names.
  std::optional<std::size_t> first_difference(
      std::span<const std::optional<Fingerprint>> expected) const;
};

// Is shown each screen just before a step is taken on it.
using Onlooker = std::function<void(const Screen&)>;

// Takes the steps from a fresh install. A step that the user has banned counts as missing. Throws
// Abandoned, but a lost device is a `limit`.
Replay replay(const Sequence& sequence, Device& device, const AppCode& code, OnMissing on_missing,
              const Onlooker& onlooker = {});

}  // namespace capuchin
