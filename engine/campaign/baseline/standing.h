#pragma once

#include <string_view>

#include "campaign/campaign.h"

namespace capuchin {

// Numbers in a message differ from run to run, and from build to build.
bool is_same_message(std::string_view first, std::string_view second);

// Whether the build under test is not to blame for the finding. `report` has the app, and what has
// become of the baseline's findings.
bool is_known(const Finding& finding, const RunConfig& config, const Report& report);

// Marks the findings that are known or suppressed, and the old ones that exploring met again.
void settle_standing(const RunConfig& config, Report& report);

}  // namespace capuchin
