#pragma once

#include <memory>
#include <span>
#include <string>

#include "campaign/campaign.h"
#include "explore/budget.h"
#include "explore/discoveries.h"

namespace capuchin {

// Explores on each of the devices at once until the budget is spent. Returns why it had to stop
// before that, if it did.
std::string explore(std::span<const std::unique_ptr<Device>> devices, const Subject& subject,
                    const Plan& plan, Budget& budget, Discoveries& discoveries);

}  // namespace capuchin
