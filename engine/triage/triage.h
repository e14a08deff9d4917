#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "device/device.h"
#include "model/code/app_code.h"
#include "model/finding.h"
#include "search/discoveries.h"

namespace capuchin {

// A bucket as it is reported when nothing has checked it.
Finding untriaged(const Bucket& bucket);

// Minimizes the steps of buckets, and reaches a verdict on them as in AppDoctor's Figure 4.
class Triage {
 public:
  struct Hooks {
    // Gives a device that has not explored.
    std::function<std::shared_ptr<Device>()> fresh_device;
    // While it holds, no time is spent on minimizing.
    std::function<bool()> hurry = [] { return false; };
    // Is told of each other crash that an attempt meets.
    std::function<void(const Signature&, const Trace&)> met = [](const auto&, const auto&) {};
    // Gives Finding::unchanged_since for the probes of a fresh device. It may be empty.
    std::function<std::string(ByteView probes)> unchanged_since;
  };

  Triage(const AppCode& code, Hooks hooks) : code_(code), hooks_(std::move(hooks)) {}

  // `finder` is the device that met the crash. Minimizing takes about `event_budget` events there
  // at most. `earlier` is what an earlier judging came to. Throws Abandoned.
  Finding triage(const Bucket& bucket, Device& finder, std::uint64_t event_budget,
                 const std::optional<Finding>& earlier = {});

  // Reaches a verdict as soon as can be. It minimizes the steps only where that saves time.
  Finding confirm(const Bucket& bucket, Device& finder);

  // The events that judging has taken, with installs and fresh devices counted as several.
  std::uint64_t spent() const { return spent_; }

  // Those that were met in fresh devices.
  const Limits& limits() const { return limits_; }

 private:
  class Case;

  const AppCode& code_;
  Hooks hooks_;
  Limits limits_;
  std::uint64_t spent_ = 0;
};

}  // namespace capuchin
