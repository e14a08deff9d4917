#pragma once

#include "search/walk/actor.h"

namespace capuchin {

// Takes an episode that has only just begun to where a sequence from the corpus ended, without some
// of its detours and often with a few changes. Returns whether there was one.
bool revisit(SharedState& shared, Episode& episode, Actor& actor, Random& random);

}  // namespace capuchin
