#include "cli/run_level.h"

#include <fmt/core.h>

#include <set>

#include "base/error.h"

namespace capuchin {

int settle_api_level(RunConfig& run_config, int usual) {
  std::set<int> named;
  for (const DeviceSettings& phone : run_config.phones) named.insert(phone.api_level);
  named.erase(unnamed_api_level);
  if (named.size() > 1)
    throw BadInput("the phones of a run share one API level; make a run for each level");
  const int unless_named = run_config.earlier ? run_config.earlier->report.api_level : usual;
  const int level = named.empty() ? unless_named : *named.begin();
  if (run_config.earlier && level != unless_named) {
    throw BadInput(fmt::format("the earlier run was on API level {}, and cannot go on at {}",
                               unless_named, level));
  }
  if (!is_embedded_api_level(level))
    throw BadInput(fmt::format("the earlier run needs API level {}, which cannot run here", level));
  for (DeviceSettings& phone : run_config.phones) phone.api_level = level;
  for (Sequence& seed : run_config.seed_tests) seed.device.api_level = level;
  if (run_config.script) run_config.script->device.api_level = level;
  if (run_config.baseline) {
    for (Sequence& way : run_config.baseline->sequences) way.device.api_level = level;
  }
  return level;
}

}  // namespace capuchin
