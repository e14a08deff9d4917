#include "campaign/resume.h"

#include <utility>

namespace capuchin {

void resume(const SavedRun& earlier, Fingerprint probe_numbering, const RunContext& context,
            TriageQueue& queue) {
  const Report& report = earlier.report;
  ExplorationState exploration = earlier.exploration;
  // Another translator has other probes. The marks of the code still hold.
  if (exploration.probe_numbering != probe_numbering) exploration.probes = {};
  context.discoveries.resume(queue.resume(report.findings, std::move(exploration.open_cases)),
                             report.map, report.out_of_reach, std::move(exploration.probes),
                             exploration.saw_widgets);

  context.shared.corpus.absorb(exploration.prefixes);
  context.shared.graph.absorb(exploration.model);
  read_binary(exploration.progress.shared, context.shared);
  read_binary(exploration.progress.intents, context.discoveries.intents());
  context.strategies.restore(exploration.progress.strategies);
  for (const std::string& rule : exploration.matched_rules) context.rule_log.note_match(rule);
}

}  // namespace capuchin
