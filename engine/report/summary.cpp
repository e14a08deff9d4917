#include "report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "report/file_names.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

constexpr std::size_t max_steps_shown = 30;
constexpr std::size_t max_limits_shown = 8;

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
  const Symptom& symptom = finding.symptom;
  page.heading("{} {}, {}", title_of(symptom.crash.kind), symptom.id, verdict_words(finding));
  if (const std::string standing = standing_words(finding); !standing.empty())
    page.line("  {}", standing);
  page.line("  {}", headline(symptom));
  if (!symptom.frames.empty()) {
    page.line("  at {}", symptom.app_frame.empty() ? symptom.frames.front() : symptom.app_frame);
  }
  add_steps(page, finding.sequence);
  if (finding.verdict == Verdict::confirmed && !finding.shortened &&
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
  } else {
    page.line("Counted as the app's own: {}.", fmt::join(coverage.packages, ", "));
  }
}

void add_search(Page& page, const SearchTally& search) {
  std::uint64_t sequences = 0;
  for (const SearchTally::Length& length : search.lengths) sequences += length.sequences;
  if (sequences == 0) return;
  page.line("Solved for {} of up to {}, with {}; that search {}.", counted(sequences, "sequence"),
            counted(search.lengths.size(), "event"), counted(search.divergences, "divergence"),
            search.finished ? "is complete" : "could go on");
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
  page.line("The baseline had {}.", counted(rechecks.size(), "finding"));
  for (const Recheck& recheck : rechecks) page.line("  {}", plain_words(recheck));
  page.line("");
}

}  // namespace

std::string summary(const Report& report, const Presentation& presentation, bool colour) {
  Page page(colour);
  for (const Finding& finding : report.findings) {
    if (is_set_apart(finding, presentation.fail_on)) continue;
    add_finding(page, finding);
    if (const std::string line = adb_line(finding.sequence, report.app.package); !line.empty())
      page.line("  On a phone: {}", line);
    page.line("  Replay: {}", presentation.command_to_replay(finding));
    page.line("");
  }
  if (report.baseline) add_baseline(page, *report.baseline);
  add_rule_troubles(page, report);
  add_limits(page, report);
  if (report.events > 0) {
    page.line("{} in {}, with {} in {:.0f} s{}.", tally(report), report.app.package,
              counted(report.events, "event"), report.seconds.exploring,
              report.interrupted ? " before it was interrupted" : "");
    add_coverage(page, report.coverage);
    if (report.search) add_search(page, *report.search);
    if (report.mutants && report.mutants->started > 0)
      page.line("Compared {} with {}.", counted(report.mutants->finished, "mutant"),
                counted(report.mutants->seeds, "seed"));
  } else if (report.reason.empty()) {
    page.line("{} in starting {}, which showed no screen to explore.", tally(report),
              report.app.package);
  }
  page.line("Report: {}", (presentation.folder / file_names::html).string());
  return std::move(page).text();
}

}  // namespace capuchin
