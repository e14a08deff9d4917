#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/strategy.h"

namespace capuchin {

// One row for each folder, in the order in which reports list them.
#define CAPUCHIN_STRATEGIES(ROW) \
  ROW(baseline)                  \
  ROW(guided)                    \
  ROW(links)                     \
  ROW(callbacks)                 \
  ROW(concolic)                  \
  ROW(independence)              \
  ROW(disturb)                   \
  ROW(faults)                    \
  ROW(systematic)                \
  ROW(monkey)

// Each folder defines its own, such as `guided_plugin()`.
#define ROW(name) StrategyPlugin name##_plugin();
CAPUCHIN_STRATEGIES(ROW)
#undef ROW

const std::vector<StrategyPlugin>& strategy_plugins();
// Throws BadInput for an unknown name.
const StrategyPlugin& strategy_named(std::string_view name);

// Those that the user may name.
std::vector<std::string> strategy_names();
// Those that run when the user names none.
std::vector<std::string> default_strategy_names();
// Those of all strategies, with each flag once.
std::vector<StrategyOption> strategy_options();

}  // namespace capuchin
