#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "campaign/campaign.h"
#include "search/budget.h"
#include "search/discoveries.h"
#include "strategies/strategy_mix.h"

namespace capuchin {

// How the episode with that number starts.
Sequence start_of(std::size_t episode, const AppUnderTest& under_test, const RunConfig& config);

// What all jobs of a run work on.
struct RunContext {
  const AppUnderTest& under_test;
  const RunConfig& config;
  Budget& budget;
  Discoveries& discoveries;
  SharedState& shared;
  StrategyMix& strategies;
  RuleLog& rule_log;
};

// Explores on each of the devices at once until the budget is spent, or the strategies are
// finished. Returns why it had to stop before that, if it did.
std::string explore(std::span<const std::unique_ptr<Device>> devices, const RunContext& context,
                    const std::function<void(const Job&)>& between_episodes);

}  // namespace capuchin
