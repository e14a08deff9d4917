#include "campaign/inheritance.h"

#include <utility>

namespace capuchin {
namespace {

// A file of steps names only the secrets that it uses, but strategies look for an equal phone.
void refit(Sequence& sequence, const Plan& plan) {
  for (const DeviceSettings& phone : plan.phones) {
    DeviceSettings with_secrets = sequence.device;
    with_secrets.provisions.secrets = phone.provisions.secrets;
    if (with_secrets == phone) sequence.device = phone;
  }
}

}  // namespace

void inherit(const SavedRun& earlier, Fingerprint probe_numbering, const Expedition& expedition,
             TriageDesk& desk) {
  const Report& report = earlier.report;
  Learning learning = earlier.learning;
  // Another translator has other probes. The marks of the code still hold.
  if (learning.probe_numbering != probe_numbering) learning.probes = {};
  expedition.discoveries.inherit(desk.inherit(report.findings, std::move(learning.open_cases)),
                                 report.map, report.out_of_reach, std::move(learning.probes),
                                 learning.saw_widgets);
  for (Trace& way : learning.ways) refit(way.sequence, expedition.plan);
  expedition.knowledge.stock.absorb(learning.ways);
  expedition.knowledge.graph.absorb(learning.model);
  for (const std::string& rule : learning.matched_rules) expedition.rule_log.note_match(rule);
}

}  // namespace capuchin
