#include "strategies/registry.h"

#include <fmt/core.h>

#include <algorithm>

namespace capuchin {

const std::vector<StrategyPlugin>& strategy_plugins() {
#define ROW(name) name##_plugin(),
  static const std::vector<StrategyPlugin> plugins{CAPUCHIN_STRATEGIES(ROW)};
#undef ROW
  return plugins;
}

const StrategyPlugin& strategy_named(std::string_view name) {
  const auto found = std::ranges::find(strategy_plugins(), name, &StrategyPlugin::name);
  if (found == strategy_plugins().end())
    throw BadInput(fmt::format("there is no strategy named {}", name));
  return *found;
}

std::vector<std::string> strategy_names() {
  std::vector<std::string> names;
  for (const StrategyPlugin& plugin : strategy_plugins()) {
    if (plugin.role != StrategyPlugin::Role::automatic) names.emplace_back(plugin.name);
  }
  return names;
}

std::vector<std::string> default_strategy_names() {
  std::vector<std::string> names = strategy_names();
  std::erase_if(names, [](const std::string& name) { return strategy_named(name).share == 0; });
  return names;
}

std::vector<StrategyOption> strategy_options() {
  std::vector<StrategyOption> all;
  for (const StrategyPlugin& plugin : strategy_plugins()) {
    for (const StrategyOption& option : plugin.options) {
      const auto same = std::ranges::find(all, option.flag, &StrategyOption::flag);
      if (same == all.end()) {
        all.push_back(option);
      } else {
        same->words.insert(same->words.end(), option.words.begin(), option.words.end());
      }
    }
  }
  return all;
}

}  // namespace capuchin
