#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/bytes.h"
#include "base/error.h"
#include "model/crash.h"
#include "model/limits.h"
#include "model/sequence.h"

namespace capuchin {

// What a device shows after an event.
struct Observation {
  Screen screen;
  std::optional<Crash> crash;  // the app's process has ended with it
  bool met_limit = false;
};

struct Picture {
  std::string png;
  bool blank = true;
};

// The device died or hung, which it has counted under its limits. The next install() replaces it.
class DeviceLost : public Error {
 public:
  using Error::Error;
};

// The caller asked not to wait for the device any longer. The next install() replaces it.
class Abandoned : public Error {
 public:
  Abandoned() : Error("interrupted") {}
};

// An Android that holds one app. Any call may throw DeviceLost or Abandoned.
class Device {
 public:
  virtual ~Device() = default;

  // Returns the app to a fresh install, and starts it.
  virtual Observation install(const Entry& entry, std::uint64_t seed) = 0;

  // Gives the event at its points: see aim().
  virtual Observation perform(const Event& event) = 0;

  virtual Picture capture() = 0;

  // One byte for each probe, nonzero if it was ever hit here. Valid until the next call.
  virtual ByteView probes() = 0;

  // All that were met here.
  virtual const Limits& limits() const = 0;
};

// Makes a device in which nothing has run yet. `name` is that of its log.
using DeviceFactory = std::function<std::unique_ptr<Device>(const std::string& name)>;

}  // namespace capuchin
