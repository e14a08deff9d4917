#pragma once

#include "explore/guided/actor.h"

namespace capuchin {

// Takes the episode to where a sequence from the stock ended, without some of its detours and
// often with a few changes. The episode must be where that sequence was at its length.
void revisit(const Stock::Seed& seed, Episode& episode, Actor& actor, Random& random);

}  // namespace capuchin
