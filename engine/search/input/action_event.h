#pragma once

#include <vector>

#include "base/random.h"
#include "screen/screen_state.h"
#include "search/episode.h"
#include "search/shared_state.h"

namespace capuchin {

// The events that carry out one of the present screen's actions, with what it leaves open, such as
// the text to type, chosen at random.
std::vector<Event> events_for(const Action& action, const Episode& episode, SharedState& shared,
                              Random& random);

}  // namespace capuchin
