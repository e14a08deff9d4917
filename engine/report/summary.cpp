#include "report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "oracles/rare_input.h"
#include "report/file_names.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "report/verdict_words.h"
#include "strategies/registry.h"

namespace capuchin {
namespace {

constexpr std::size_t max_steps_shown = 30;
constexpr std::size_t max_limits_shown = 5;
constexpr std::size_t max_brief_findings = 10;

// Every line passes through here, since nearly every one holds some of the app's text.
class Page {
 public:
  explicit Page(bool colour) : colour_(colour) {}

  template <typename... Values>
  void heading(fmt::format_string<Values...> format, Values&&... values) {
    const std::string text = printable(fmt::format(format, std::forward<Values>(values)...));
    text_ += (colour_ ? "\x1b[1;31m" + text + "\x1b[0m" : text) + "\n";
  }

  template <typename... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += printable(fmt::format(format, std::forward<Values>(values)...)) + "\n";
  }

  std::string text() && { return std::move(text_); }

 private:
  bool colour_;
  std::string text_;
};

void add_steps(Page& page, const Sequence& sequence) {
  if (const auto needs = peculiarities_of(sequence.device); !needs.empty()) {
    page.line("  On a phone with {}:", fmt::join(needs, " and "));
  }
  page.line("  {}{}", plain_words(sequence.entry), sequence.events.empty() ? "." : ", then:");
  const std::size_t count = sequence.events.size();
  const std::size_t first = count - std::min(count, max_steps_shown);
  if (first > 0) page.line("       ({} that the finding's file lists)", counted(first, "step"));
  for (std::size_t step = first; step < count; ++step) {
    page.line("  {:3}. {}", step + 1, plain_words(sequence.events[step]));
  }
}

void add_finding(Page& page, const Finding& finding) {
  const Signature& signature = finding.signature;
  page.heading("{} {}, {}", title_of(signature.violation.kind), signature.id,
               verdict_words(finding));
  if (const std::string standing = standing_words(finding); !standing.empty())
    page.line("  {}", standing);
  page.line("  {}", headline(signature));
  if (!signature.frames.empty()) {
    page.line("  at {}",
              signature.app_frame.empty() ? signature.frames.front() : signature.app_frame);
  }
  add_steps(page, finding.sequence);
  if (const std::string_view words = reliance_words(finding.reliance); !words.empty())
    page.line("  {}.", words);
  if (finding.verdict == Verdict::confirmed && !finding.minimized &&
      finding.sequence.events.size() > 1) {
    page.line("  Some of these steps may not be needed.");
  }
}

void add_out_of_reach(Page& page, const Report& report) {
  const std::size_t activities = report.out_of_reach.activities.size();
  if (activities > 0) {
    page.line("That left parts of {} {} untested, and cut {} of {} short.", activities,
              activities == 1 ? "activity" : "activities", report.out_of_reach.events,
              counted(report.events, "event"));
  }
  if (!report.app.on_phone) page.line("Only a phone or an emulator can test those parts.");
}

void add_limits(Page& page, const Report& report) {
  const Limits& limits = report.limits;
  std::vector<std::pair<std::string, std::uint64_t>> counts(limits.counts().begin(),
                                                            limits.counts().end());
  if (counts.empty()) return;
  std::ranges::stable_sort(counts, std::greater(), [](const auto& limit) { return limit.second; });
  page.line("{} (these are not the app's bugs):", report.app.on_phone
                                                      ? "What could not be done on the phone"
                                                      : "Where this runtime fell short of a phone");
  for (std::size_t index = 0; index < std::min(counts.size(), max_limits_shown); ++index) {
    page.line("  {} ({})", counts[index].first, counted(counts[index].second, "time"));
  }
  if (counts.size() > max_limits_shown)
    page.line("  and {} more", counts.size() - max_limits_shown);
  add_out_of_reach(page, report);
  page.line("");
}

void add_coverage(Page& page, const Coverage& coverage) {
  std::vector<std::string> parts;
  const auto add_share = [&parts](const Ratio& ratio, std::string_view of_what) {
    if (ratio.total == 0) return;
    parts.push_back(fmt::format("{}% of {}", ratio.covered * 100 / ratio.total, of_what));
  };
  add_share(coverage.own.lines, "lines");
  add_share(coverage.own.methods, "methods");
  add_share(coverage.own.branches, "branches");
  parts.push_back(
      fmt::format("{} of {} activities", coverage.activities.covered, coverage.activities.total));
  page.line("Covered {}.", fmt::join(parts, ", "));
  if (coverage.by_calls_alone) page.line("{}", calls_share(coverage));
  if (parts.size() == 1) return;
  if (coverage.all_code) {
    page.line("All code was counted, since the app's own cannot be told from its libraries'.");
  } else if (coverage.is_estimated) {
    page.line(
        "The app's own code is obfuscated, so these are estimates. --mapping makes them exact.");
  } else {
    page.line("Counted as the app's own: {}.", fmt::join(coverage.packages, ", "));
  }
}

void add_endpoints(Page& page, const std::vector<EndpointUse>& endpoints) {
  if (endpoints.empty()) return;
  const auto shut = std::ranges::count(endpoints, AnswerSource::none, &EndpointUse::source);
  const auto made_up = std::ranges::count_if(endpoints, is_made_up, &EndpointUse::source);
  page.line("The app asked {}: {} got invented answers, and {} got none.",
            counted(endpoints.size(), "endpoint"), made_up, shut);
}

void add_rule_troubles(Page& page, const Report& report) {
  for (const RuleTrouble& trouble : report.rule_troubles) {
    page.line("The rule {}: {}", trouble.rule, trouble.problem);
    if (!trouble.screen.activity.empty())
      page.line("  The screen: {}", plain_words(trouble.screen));
  }
  if (!report.rule_troubles.empty()) page.line("");
}

void add_baseline(Page& page, const std::vector<Recheck>& rechecks) {
  const auto count = [&](RecheckState state) {
    return std::ranges::count(rechecks, state, &Recheck::state);
  };
  page.line("The baseline had {}: {} still there, {} fixed, {} not checked.",
            counted(rechecks.size(), "finding"), count(RecheckState::still_there),
            count(RecheckState::fixed), count(RecheckState::not_checked));
  std::size_t shown = 0;
  for (const Recheck& recheck : rechecks) {
    if (recheck.state != RecheckState::still_there && shown++ < max_brief_findings)
      page.line("  {}", plain_words(recheck));
  }
  page.line("");
}

void add_walls(Page& page, const Report& report) {
  if (report.walls.empty()) return;
  page.line("{}:", report.walls.front().stuck ? "The run stayed at a wall" : "The run met walls");
  for (const Wall& wall : report.walls) page.line("  {}", plain_words(wall));
  if (const std::string behind = what_lies_behind(report); !behind.empty()) page.line("{}", behind);
  page.line("");
}

// Of a crash that is no error. An exit has no message, so it tells its last step.
std::string why_no_error(const Finding& finding) {
  const std::vector<Event>& steps = finding.sequence.events;
  if (finding.signature.violation.kind == FindingKind::exit)
    return steps.empty() ? " at the start" : " after " + plain_words(steps.back());
  if (finding.signature.violation.diff) return {};
  if (finding.verdict <= Verdict::likely && finding.culprit)
    return fmt::format(" only by {}", rare_input_in(finding.sequence));
  if (finding.verdict != Verdict::confirmed)
    return finding.triaged ? " not confirmed" : " not checked";
  if (finding.reliance >= Reliance::odd_answer)
    return finding.reliance == Reliance::odd_answer ? " by an odd answer"
                                                    : " with invented answers";
  return finding.sequence.has_malformed_intent() ? " by a malformed intent" : "";
}

void add_briefly(Page& page, const std::vector<const Finding*>& findings) {
  constexpr std::size_t max_headline = 100;
  if (findings.empty()) return;
  page.line("These do not fail the run:");
  for (const Finding* finding :
       std::span(findings).first(std::min(findings.size(), max_brief_findings))) {
    const Signature& signature = finding->signature;
    const std::string whole =
        signature.violation.diff || signature.violation.kind == FindingKind::exit
            ? signature.message
            : headline(signature);
    const std::string_view start = text_prefix(whole, max_headline);
    page.line("  {}{} {}, {}{}: {}{}",
              finding->is_suppressed() ? "suppressed "
              : finding->known         ? "known "
                                       : "",
              name_of(severity_of(*finding)), signature.id, name_of(signature.violation.kind),
              why_no_error(*finding), start, start.size() < whole.size() ? "..." : "");
  }
  if (findings.size() > max_brief_findings)
    page.line("  and {} more", findings.size() - max_brief_findings);
  page.line("");
}

void add_findings(Page& page, const Report& report, const Presentation& presentation) {
  std::vector<const Finding*> others;
  for (const Finding& finding : report.findings) {
    if (is_set_apart(finding, presentation.fail_on)) continue;
    if (!counts(finding, presentation.fail_on) && !counts(finding, FailOn::error)) {
      others.push_back(&finding);
      continue;
    }
    add_finding(page, finding);
    if (const std::string line = adb_line(finding.sequence, report.app.package); !line.empty())
      page.line("  On a phone: {}", line);
    page.line("  Replay: {}", presentation.command_to_replay(finding));
    page.line("");
  }
  add_briefly(page, others);
}

}  // namespace

std::string summary(const Report& report, const Presentation& presentation, bool colour) {
  Page page(colour);
  add_findings(page, report, presentation);
  if (report.baseline) add_baseline(page, *report.baseline);
  add_rule_troubles(page, report);
  add_walls(page, report);
  add_limits(page, report);
  if (report.events > 0) {
    page.line("{} in {}, with {} in {:.0f} s{}.", tally(report), report.app.package,
              counted(report.events, "event"), report.seconds.exploring,
              report.interrupted ? " before it was interrupted" : "");
    add_coverage(page, report.coverage);
    add_endpoints(page, report.endpoints);
    for (const StrategyPlugin& plugin : strategy_plugins()) {
      const auto own = report.statistics.find(std::string(plugin.name));
      if (own == report.statistics.end() || plugin.summary == nullptr) continue;
      if (const std::string text = plugin.summary(own->second); !text.empty())
        page.line("{}", text);
    }
  } else if (report.reason.empty()) {
    page.line("{} in starting {}, which showed no screen to explore.", tally(report),
              report.app.package);
  }
  if (report.api_level != 0 && report.launched)
    page.line("Ran on Android {} (API {}).", android_version(report.api_level), report.api_level);
  page.line("Report: {}", (presentation.folder / file_names::html).string());
  page.line("{}", verdict_line(report, presentation.fail_on));
  return std::move(page).text();
}

}  // namespace capuchin
