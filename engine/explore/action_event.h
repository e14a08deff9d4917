#pragma once

#include "base/random.h"
#include "explore/screen_state.h"

namespace capuchin {

// An event that carries out one of the screen's actions, with what it leaves open, such as the
// text to type, chosen at random.
Event event_for(const Action& action, const Screen& screen, Random& random);

}  // namespace capuchin
