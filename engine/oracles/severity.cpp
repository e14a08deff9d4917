#include "oracles/severity.h"

#include <algorithm>

namespace capuchin {

Severity severity_if_confirmed(const Violation& violation, const Sequence& steps) {
  if (steps.reach() == Reach::forced) return Severity::note;
  return std::max(oracle_for(violation.kind).severity(violation, steps),
                  steps.has_speculative_fault() ? Severity::warning : Severity::error);
}

Severity severity_of(const Finding& finding) {
  const Severity gravest = finding.verdict == Verdict::confirmed ? Severity::error
                           : finding.verdict == Verdict::likely  ? Severity::warning
                                                                 : Severity::note;
  const Severity by_answers = finding.reliance == Reliance::values       ? Severity::note
                              : finding.reliance >= Reliance::odd_answer ? Severity::warning
                                                                         : Severity::error;
  return std::max({gravest, by_answers,
                   severity_if_confirmed(finding.signature.violation, finding.sequence),
                   finding.culprit ? Severity::warning : Severity::error});
}

}  // namespace capuchin
