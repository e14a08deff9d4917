#pragma once

#include <cstdint>
#include <vector>

#include "model/events/sequence.h"

namespace capuchin {

// Two events of the phone's, after which the app should be as it was.
struct LifecycleInterruption {
  Event leaves;
  Event returns;
};

// Nothing is lost until the app has had so long to bring it back.
constexpr std::uint32_t recovery_millis = 3000;

// For a phone that is as it was at the install.
inline std::vector<LifecycleInterruption> interruptions_of(const DeviceSettings& phone) {
  return {{Event::press(keycode::home), Event::launch()},
          {Event::configure({.landscape = true}), Event::configure({.landscape = false})},
          {Event::configure({.dark = !phone.dark}), Event::configure({.dark = phone.dark})},
          {Event::configure({.font_percent = 130}), Event::configure({.font_percent = 100})},
          {Event::kill(), Event::launch()}};
}

}  // namespace capuchin
