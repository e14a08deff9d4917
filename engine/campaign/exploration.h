#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "campaign/campaign.h"
#include "explore/budget.h"
#include "explore/discoveries.h"

namespace capuchin {

// How the episode with that number starts.
Sequence start_of(std::size_t episode, const Subject& subject, const Plan& plan);

// What all jobs of a run work on.
struct Expedition {
  const Subject& subject;
  const Plan& plan;
  Budget& budget;
  Discoveries& discoveries;
  Knowledge& knowledge;
  RuleLog& rule_log;
};

// Explores on each of the devices at once until the budget is spent, or the strategies are
// finished. Returns why it had to stop before that, if it did.
std::string explore(std::span<const std::unique_ptr<Device>> devices, const Expedition& expedition,
                    const std::function<void(const Job&)>& between_episodes);

}  // namespace capuchin
