#include "oracle/severity.h"

#include <algorithm>

#include "oracle/loss_oracle.h"

namespace capuchin {

Severity severity_if_confirmed(const Crash& crash, const Sequence& steps) {
  if (steps.reach() == Reach::forced) return Severity::note;
  switch (crash.kind) {
    case FindingKind::crash:
    case FindingKind::hang:
    case FindingKind::assertion:
      return steps.has_malformed_intent() ? Severity::warning : Severity::error;
    case FindingKind::data_loss:
      return is_lost_window(crash) ? Severity::note : Severity::warning;
    case FindingKind::logic:
      return Severity::warning;
    case FindingKind::exit:
      break;
  }
  return Severity::note;
}

Severity severity_of(const Finding& finding) {
  const Severity gravest = finding.verdict == Verdict::confirmed ? Severity::error
                           : finding.verdict == Verdict::likely  ? Severity::warning
                                                                 : Severity::note;
  return std::max({gravest, severity_if_confirmed(finding.symptom.crash, finding.sequence),
                   finding.culprit ? Severity::warning : Severity::error});
}

}  // namespace capuchin
