#include "report/report.h"

#include <algorithm>

namespace capuchin {
namespace {

bool counts(const Finding& finding, FailOn level) {
  const bool confirmed = finding.verdict == Verdict::confirmed;
  const Reach reach = finding.sequence.reach();
  switch (level) {
    case FailOn::user:
      return confirmed && reach == Reach::user;
    case FailOn::confirmed:
      return confirmed && reach != Reach::forced;
    case FailOn::likely:
      return confirmed || finding.verdict == Verdict::likely;
    case FailOn::never:
      break;
  }
  return false;
}

}  // namespace

ExitCode exit_code(const Report& report, FailOn level) {
  if (std::ranges::any_of(report.findings, [&](const Finding& f) { return counts(f, level); })) {
    return ExitCode::bugs_found;
  }
  return report.reason.empty() ? ExitCode::passed : ExitCode::no_verdict;
}

}  // namespace capuchin
