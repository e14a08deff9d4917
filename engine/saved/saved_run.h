#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/shard.h"
#include "report/report.h"
#include "search/discoveries.h"

namespace capuchin {

// The reason in the report of a run that has not ended.
constexpr auto unfinished = "the run ended before all crashes were checked";

// What a run has learnt of the app, and another can go on from.
struct ExplorationState {
  std::vector<Bucket> open_cases;  // without a confirmed verdict; each has one trace
  std::string model;               // of ScreenGraph::saved
  std::vector<Trace> prefixes;     // of Corpus::prefixes
  ProbeHits probes;
  Fingerprint probe_numbering = 0;
  bool saw_widgets = false;
  std::set<std::string> matched_rules;
  // What only the same run can go on from, so merging and --start-from leave it out.
  struct Progress {
    std::string shared;      // of SharedState
    std::string intents;     // of IntentLog
    std::string strategies;  // of StrategyMix::save
  } progress;
};

// How far the user wants the run to get.
struct Requirements {
  struct Screen {
    std::string rule;
    std::string words;
  };

  std::optional<double> min_coverage;  // in per cent
  std::vector<Screen> screens;
};

// All of a run, or of several that were merged. docs/reference/long-runs.md says what it is good
// for.
struct SavedRun {
  // Its reason says nothing of the requirements, which a later or a merged run may yet meet.
  Report report;
  ExplorationState exploration;
  std::optional<double> budget_seconds;
  std::optional<std::uint64_t> budget_events;
  Requirements requirements;
  std::set<Shard> shards;
  std::string replay_options;  // as words for a shell
  std::string app_path;
};

// With all that it has found, but with no events, seconds or counts to its name, so that a merge
// does not count those twice.
SavedRun without_tallies(SavedRun run);

// Keeps the first trouble of each rule, but none that says of a matched rule that it never matched.
void add_troubles(std::vector<RuleTrouble>& troubles, const std::vector<RuleTrouble>& more,
                  const std::set<std::string>& matched_rules);

}  // namespace capuchin
