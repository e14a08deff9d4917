#include "saved/saved_run.h"

#include <algorithm>

namespace capuchin {
namespace {

void add(SearchTally& sum, const SearchTally& other) {
  sum.lengths.resize(std::max(sum.lengths.size(), other.lengths.size()));
  for (std::size_t index = 0; index < other.lengths.size(); ++index) {
    sum.lengths[index].sequences += other.lengths[index].sequences;
    sum.lengths[index].read_only += other.lengths[index].read_only;
  }
  for (const auto part : {&SearchTally::questions, &SearchTally::unsolved,
                          &SearchTally::divergences, &SearchTally::cut})
    sum.*part += other.*part;
  sum.finished = sum.finished && other.finished;
}

}  // namespace

SavedRun without_tallies(SavedRun run) {
  Report& report = run.report;
  report.events = 0;
  report.seconds = {};
  report.limits = {};
  report.out_of_reach.events = 0;
  report.search.reset();
  report.mutants.reset();
  for (Finding& finding : report.findings) finding.count = 0;
  for (MapPage& page : report.map) page.visits = 0;
  for (Sighting& sighting : run.learning.open_cases) sighting.count = 0;
  std::ranges::fill(run.learning.probes.moments, Moment());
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

void add_strategy_tallies(Report& report, const Report& other) {
  if (other.search) {
    if (!report.search) report.search = {.finished = true};
    add(*report.search, *other.search);
  }
  if (!other.mutants) return;
  if (!report.mutants) report.mutants.emplace();
  for (const auto part :
       {&MutantTally::seeds, &MutantTally::started, &MutantTally::finished, &MutantTally::skipped})
    *report.mutants.*part += *other.mutants.*part;
}

}  // namespace capuchin
