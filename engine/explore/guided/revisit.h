#pragma once

#include "explore/guided/actor.h"

namespace capuchin {

// Takes an episode that has only just begun to where a sequence from the stock ended, without some
// of its detours and often with a few changes. Returns whether there was one.
bool revisit(Knowledge& knowledge, Episode& episode, Actor& actor, Random& random);

}  // namespace capuchin
