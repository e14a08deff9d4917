#include "oracles/severity.h"

#include <algorithm>

namespace capuchin {

Severity severity_if_confirmed(const Violation& violation, const Sequence& steps) {
  return steps.reach() == Reach::forced ? Severity::note
                                        : oracle_for(violation.kind).severity(violation, steps);
}

Severity severity_of(const Finding& finding) {
  const Severity gravest = finding.verdict == Verdict::confirmed ? Severity::error
                           : finding.verdict == Verdict::likely  ? Severity::warning
                                                                 : Severity::note;
  return std::max({gravest, severity_if_confirmed(finding.signature.violation, finding.sequence),
                   finding.culprit ? Severity::warning : Severity::error});
}

}  // namespace capuchin
