#pragma once

#include <optional>

#include "screen/rules.h"

namespace capuchin {

// The event that a step of the kind `act` stands for on this screen. Empty while what it needs is
// not there.
std::optional<Event> event_for(const ScriptStep& step, const Screen& screen);

// Scrolls the largest view that has more in that direction, if there is one.
std::optional<Event> scrolling(const Screen& screen, Direction direction);

}  // namespace capuchin
