#pragma once

#include <vector>

#include "model/events/event.h"

namespace capuchin {

// Events as they were aimed, with the screen before each and the one after the last.
struct ScreenTrace {
  std::vector<Event> events;
  std::vector<Screen> screens;
};

}  // namespace capuchin
