#pragma once

#include <vector>

#include "campaign/campaign.h"
#include "explore/discoveries.h"

namespace capuchin {

// Takes the steps of a finding of the baseline again. A crash on the way goes to `discoveries`.
// Throws Abandoned.
Recheck recheck(const SavedFinding& old, const Plan& plan, const Subject& subject, Device& device,
                Discoveries& discoveries);

// Marks the findings that are known or suppressed, and the old ones that exploring met
// again.
void settle_standing(const Plan& plan, Report& report);

}  // namespace capuchin
