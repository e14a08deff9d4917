#pragma once

#include "campaign/campaign.h"

namespace capuchin {

// Puts the plan's phones and steps on one API level, and returns it: the one that a phone names,
// else that of the earlier run, else `usual`. Throws BadInput if those disagree.
int settle_api_level(Plan& plan, int usual);

}  // namespace capuchin
