#pragma once

#include <cstdint>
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

  bool shows(const std::string& id) const { return symptom && symptom->id == id; }
  // The number of the first step that was taken on another screen than the one `expected` names.
  std::optional<std::size_t> first_difference(
      std::span<const std::optional<Fingerprint>> expected) const;
};

// Takes the steps from a fresh install. Throws Abandoned, but a lost device is a `limit`.
Replay replay(const Sequence& sequence, Device& device, const AppCode& code, OnMissing on_missing);

}  // namespace capuchin
