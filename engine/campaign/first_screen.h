#pragma once

#include <string>

#include "device/device.h"
#include "model/code/app_code.h"
#include "search/discoveries.h"

namespace capuchin {

struct FirstScreen {
  bool launched = false;
  bool explorable = false;
  bool crashed = false;
  std::uint32_t splash_millis = 0;  // after which the first real screen came
  std::string png;
  std::string trouble;  // why the app cannot run here, unless exploring shows that it can
};

// Starts the app, and waits for it to get past a splash screen. These events are not part of the
// run's budget. A crash on the way goes to `discoveries`. Throws DeviceLost and Abandoned.
FirstScreen find_first_screen(Device& device, const Sequence& start, const AppCode& code,
                              Discoveries& discoveries);

}  // namespace capuchin
