#pragma once

#include <memory>

#include "device/device.h"
#include "device/layers/rule_log.h"
#include "screen/rules.h"

namespace capuchin {

// Enforces the user's bans and assertions on whoever uses the device, be it a strategy or triage,
// and logs which rules match. `rules` and `log` must outlive it.
std::unique_ptr<Device> with_guard(std::unique_ptr<Device> device, const Rules& rules,
                                   RuleLog& log);

}  // namespace capuchin
