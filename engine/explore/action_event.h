#pragma once

#include <vector>

#include "base/random.h"
#include "explore/episode.h"
#include "explore/knowledge.h"
#include "explore/screen_state.h"

namespace capuchin {

// The events that carry out one of the present screen's actions, with what it leaves open, such as
// the text to type, chosen at random.
std::vector<Event> events_for(const Action& action, const Episode& episode, Knowledge& knowledge,
                              Random& random);

}  // namespace capuchin
