#pragma once

#include <vector>

#include "model/intent_map.h"

namespace capuchin {

// The intents to try once each: first empty ones, then the contexts, then contexts with a part
// missing or wrong. Only what any app could send is empty or malformed.
std::vector<Intent> probes_for(const IntentMap& map);

// Makes it ready to send to that door, from outside if it can be.
Intent addressed(Intent intent, const Door& door);

}  // namespace capuchin
