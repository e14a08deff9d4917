#pragma once

#include <vector>

#include "model/code/intent_map.h"

namespace capuchin {

// The intents to try once each: first empty ones, then the candidates, then candidates with a part
// missing or wrong. Only what any app could send is empty or malformed.
std::vector<Intent> mutations_for(const IntentMap& map);

// Makes it ready to send to that entry point, from outside if it can be.
Intent addressed(Intent intent, const EntryPoint& entry_point);

}  // namespace capuchin
