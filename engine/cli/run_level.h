#pragma once

#include "campaign/campaign.h"

namespace capuchin {

// Puts the configuration's phones and steps on one API level, and returns it: the one that a phone
// names, else that of the earlier run, else `usual`. Throws BadInput if those disagree.
int settle_api_level(RunConfig& run_config, int usual);

}  // namespace capuchin
