#pragma once

#include "screen/rules.h"

namespace capuchin {

// Whether an event that is aimed at this screen could do what the user has banned.
bool trespasses(const Event& event, const Screen& screen, const Rules& rules);

}  // namespace capuchin
