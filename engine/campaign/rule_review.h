#pragma once

#include <functional>
#include <string>
#include <vector>

#include "campaign/campaign.h"
#include "device/layers/rule_log.h"

namespace capuchin {

// Gives a picture of the screen on which a step failed, or nothing.
using Photographer = std::function<std::string(const RuleLog::Failure&)>;

std::vector<RuleTrouble> rule_troubles(const RunConfig& config, const RuleLog& log,
                                       const ScreenMap& map, const Photographer& photographer);

Requirements requirements_of(const RunConfig& config);

}  // namespace capuchin
