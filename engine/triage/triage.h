#pragma once

#include <cstdint>
#include <functional>

#include "device/device.h"
#include "explore/discoveries.h"
#include "model/app_code.h"
#include "model/finding.h"

namespace capuchin {

// A sighting as it is reported when nothing has checked it.
Finding untriaged(const Sighting& sighting);

// Shortens the steps of sightings, and reaches a verdict on them as in AppDoctor's Figure 4.
class Triage {
 public:
  // While `hurry` holds, no time is spent on shortening. A lost page or dialog is only `likely`,
  // unless `is_strict`.
  Triage(const AppCode& code, DeviceFactory make_device, std::function<bool()> hurry,
         bool is_strict = false);

  // `finder` is the device that met the crash. Shortening takes about `event_budget` events there
  // at most. Throws Abandoned.
  Finding judge(const Sighting& sighting, Device& finder, std::uint64_t event_budget);

  // The events that judging has taken, with installs and fresh devices counted as several.
  std::uint64_t spent() const { return spent_; }

  // Those that were met in fresh devices.
  const Limits& limits() const { return limits_; }

 private:
  class Case;

  const AppCode& code_;
  DeviceFactory make_device_;
  std::function<bool()> hurry_;
  bool is_strict_;
  Limits limits_;
  std::uint64_t spent_ = 0;
};

}  // namespace capuchin
