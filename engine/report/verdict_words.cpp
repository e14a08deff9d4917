#include "report/verdict_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/names.h"

namespace capuchin {
namespace {

std::string_view words_for(WallKind kind) {
  // clang-format off
  switch (kind) {
    case WallKind::server: return "no server";
    case WallKind::password: return "a password or a login";
    case WallKind::native_library: return "a native library";
    case WallKind::web_content: return "web content";
    case WallKind::splash_screen: return "a splash screen";
    case WallKind::play_services: return "no Google Play services";
    case WallKind::device: return "a missing device or a setting of the phone";
    case WallKind::app_error: return "an exception that the app shows";
    case WallKind::runtime: return "a limit of this runtime";
  }
  // clang-format on
  return {};
}

}  // namespace

std::string plain_words(const Wall& wall) {
  constexpr std::size_t max_shown = 3;
  std::vector<std::string> evidence(wall.evidence.begin(), wall.evidence.end());
  if (evidence.size() > max_shown) {
    evidence.resize(max_shown);
    evidence.push_back(fmt::format("and {} more", wall.evidence.size() - max_shown));
  }
  const std::string_view kind = words_for(wall.kind);
  std::erase(evidence, kind);
  if (evidence.empty()) return std::string(kind);
  return fmt::format("{} ({})", kind, fmt::join(evidence, "; "));
}

std::string what_lies_behind(const Report& report) {
  const Coverage& coverage = report.coverage;
  const Ratio code = coverage.unreached();
  std::vector<std::string> parts;
  if (code.total > 0) {
    parts.push_back(fmt::format("{}% of {} {}", (100 * code.covered + code.total - 1) / code.total,
                                coverage.all_code ? "the APK's" : "the app's",
                                coverage.own.finest_unit()));
  }
  if (!coverage.missed_activities.empty()) {
    parts.push_back(fmt::format("{} of its {} activities", coverage.missed_activities.size(),
                                coverage.activities.total));
  }
  if (parts.empty()) return {};
  return fmt::format("Up to {} lie behind {}.", fmt::join(parts, " and "),
                     report.walls.size() == 1 ? "it" : "them");
}

std::string verdict_line(const Report& report, FailOn level) {
  std::size_t new_errors = 0;
  std::size_t known_errors = 0;
  std::size_t suppressed_errors = 0;
  std::size_t warnings = 0;
  std::size_t failing_others = 0;
  for (const Finding& finding : report.findings) {
    if (severity_of(finding) == Severity::error) {
      ++(finding.known ? known_errors : finding.is_suppressed() ? suppressed_errors : new_errors);
    } else if (counts(finding, level)) {
      ++failing_others;
    } else if (severity_of(finding) == Severity::warning) {
      ++warnings;
    }
  }
  std::vector<std::string> parts{counted(new_errors, "new error"),
                                 counted(known_errors, "known error")};
  if (suppressed_errors > 0) parts.push_back(counted(suppressed_errors, "suppressed error"));
  if (failing_others > 0)
    parts.push_back(counted(failing_others, "lesser finding") + " at the level of --fail-on");
  if (warnings > 0) parts.push_back(counted(warnings, "warning"));
  const std::string tally = fmt::format("{}", fmt::join(parts, ", "));
  const ExitCode code = exit_code(report, level);
  if (code == ExitCode::no_verdict) return fmt::format("NO VERDICT: {}; {}", tally, report.reason);
  return fmt::format("{}: {}", code == ExitCode::passed ? "PASS" : "FAIL", tally);
}

}  // namespace capuchin
