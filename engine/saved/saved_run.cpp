#include "saved/saved_run.h"

#include <algorithm>

namespace capuchin {

SavedRun without_tallies(SavedRun run) {
  Report& report = run.report;
  report.events = 0;
  report.seconds = {};
  report.limits = {};
  report.out_of_reach.events = 0;
  report.statistics.clear();
  run.exploration.progress = {};
  for (Finding& finding : report.findings) finding.count = 0;
  for (MapPage& page : report.map) page.visits = 0;
  for (Bucket& bucket : run.exploration.open_cases) bucket.count = 0;
  std::ranges::fill(run.exploration.probes.moments, Moment());
  run.shards.clear();
  return run;
}

void add_troubles(std::vector<RuleTrouble>& troubles, const std::vector<RuleTrouble>& more,
                  const std::set<std::string>& matched_rules) {
  const auto is_outdated = [&](const RuleTrouble& trouble) {
    return trouble.never_matched && matched_rules.contains(trouble.rule);
  };
  std::erase_if(troubles, is_outdated);
  for (const RuleTrouble& trouble : more) {
    if (!is_outdated(trouble) &&
        std::ranges::count(troubles, trouble.rule, &RuleTrouble::rule) == 0)
      troubles.push_back(trouble);
  }
}

}  // namespace capuchin
