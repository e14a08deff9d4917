#include "report/report.h"

#include <algorithm>

#include "base/text.h"
#include "report/file_names.h"
#include "report/presentation.h"

namespace capuchin {

bool counts(const Finding& finding, FailOn level) {
  const bool confirmed =
      finding.verdict == Verdict::confirmed && finding.reliance < Reliance::odd_answer;
  if (finding.reliance == Reliance::values) return false;
  if (!oracle_for(finding.signature.violation.kind).can_fail_a_run()) return false;
  // An intent that was made up for an activity may never occur.
  if (finding.known || finding.is_suppressed() || finding.sequence.has_forced_intent())
    return false;
  const Reach reach = finding.sequence.reach();
  switch (level) {
    case FailOn::error:
      return severity_of(finding) == Severity::error;
    case FailOn::warning:
      return severity_of(finding) <= Severity::warning;
    case FailOn::user:
      return confirmed && reach == Reach::user;
    case FailOn::confirmed:
      return confirmed && reach != Reach::forced;
    case FailOn::likely:
      return finding.verdict <= Verdict::likely;
    case FailOn::never:
      break;
  }
  return false;
}

bool is_set_apart(const Finding& finding, FailOn level) {
  return finding.verdict == Verdict::pruned ||
         (finding.sequence.is_forced() && !counts(finding, level));
}

void sort_by_gravity(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(severity_of(finding), finding.known || finding.is_suppressed(),
                      finding.verdict);
  });
}

ExitCode exit_code(const Report& report, FailOn level) {
  if (std::ranges::any_of(report.findings, [&](const Finding& f) { return counts(f, level); })) {
    return ExitCode::bugs_found;
  }
  return report.reason.empty() ? ExitCode::passed : ExitCode::no_verdict;
}

std::string Presentation::command_to_replay(const Finding& finding) const {
  const auto own = std::ranges::find(replay_commands_on_phones, finding.sequence.device,
                                     &std::pair<DeviceSettings, std::string>::first);
  return (own == replay_commands_on_phones.end() ? replay_command : own->second) + " " +
         shell_word((folder / file_names::finding(finding.signature.id)).string());
}

}  // namespace capuchin
