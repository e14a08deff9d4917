#include "report/html/html.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/version.h"
#include "report/html/sections.h"
#include "report/html/style.h"
#include "report/plain_words.h"
#include "report/verdict_words.h"

namespace capuchin {
namespace {

void add_verdict(HtmlPage& page, const Report& report, FailOn level) {
  const auto failing = static_cast<std::size_t>(std::ranges::count_if(
      report.findings, [&](const Finding& finding) { return counts(finding, level); }));
  if (failing > 0) {
    page.add(R"(<div class="card verdict bad">Failed: {} to fix)",
             counted(failing, report.baseline ? "new bug" : "bug"));
  } else if (report.reason.empty()) {
    page.add(R"(<div class="card verdict good">Passed)");
  } else {
    page.add(R"(<div class="card verdict warn">No verdict)");
  }
  if (report.events > 0 || !report.findings.empty()) {
    page.add("<p>{} in {:.0f} s{}.</p>", tally(report), report.seconds.exploring,
             report.interrupted ? " before it was interrupted" : "");
  }
  if (!report.reason.empty()) page.add("<p>The test is not complete: {}.</p>", report.reason);
  if (!report.walls.empty()) {
    page.add("<p>The run met these walls. {}</p><ul>", what_lies_behind(report));
    for (const Wall& wall : report.walls) page.add("<li>{}</li>", plain_words(wall));
    page.add("</ul>");
  }
  page.add("</div>\n");
}

void add_tiles(HtmlPage& page, const Report& report) {
  const Coverage& coverage = report.coverage;
  page.add(R"(<div class="tiles">)");
  for (const auto& [what, ratio] : {std::pair{"lines", coverage.own.lines},
                                    {"methods", coverage.own.methods},
                                    {"branches", coverage.own.branches}}) {
    if (ratio.total > 0)
      page.add(R"(<div class="card"><b>{}%</b>of {} {}</div>)", percent_of(ratio), ratio.total,
               what);
  }
  page.add(
      R"(<div class="card"><b>{} of {}</b>activities</div><div class="card"><b>{}</b>screens</div>)"
      R"(<div class="card"><b>{}</b>events</div></div>)",
      coverage.activities.covered, coverage.activities.total, report.map.size(), report.events);
}

void add_findings(HtmlPage& page, const Report& report, const Presentation& presentation) {
  page.add(R"(<h2 id="findings">Findings</h2>)");
  if (report.findings.empty()) page.add(R"(<p class="dim">None.</p>)");
  std::vector<const Finding*> shown;
  std::vector<const Finding*> pruned;
  for (const Finding& finding : report.findings)
    (is_set_apart(finding, presentation.fail_on) ? pruned : shown).push_back(&finding);
  std::ranges::stable_partition(
      shown, [&](const Finding* each) { return counts(*each, presentation.fail_on); });
  for (const Finding* finding : shown) add_finding(page, *finding, report, presentation);
  if (pruned.empty()) return;
  page.add("<details><summary>{} that no user or other app was seen to cause</summary>",
           pruned.size());
  for (const Finding* finding : pruned) add_finding(page, *finding, report, presentation);
  page.add("</details>\n");
}

void add_baseline(HtmlPage& page, const std::vector<Recheck>& rechecks) {
  page.add(R"(<h2 id="baseline">Since the baseline</h2><div class="card">)");
  if (rechecks.empty()) page.add("<p>It had no findings.</p>");
  for (const Recheck& recheck : rechecks) {
    page.add(R"(<p class="{}">{}</p>)",
             recheck.state == RecheckState::fixed         ? "good"
             : recheck.state == RecheckState::not_checked ? "warn"
                                                          : "",
             plain_words(recheck));
  }
  page.add("</div>\n");
}

void add_rule_troubles(HtmlPage& page, const std::vector<RuleTrouble>& troubles) {
  page.add(R"(<h2 id="rules">Rules to look at</h2>)");
  for (const auto& [rule, problem, screen, never_matched] : troubles) {
    page.add(R"(<div class="card beside">)");
    if (!screen.png.empty())
      page.add(R"(<figure><img class="shot" alt="" src="{}"></figure>)", Png{screen.png});
    page.add(R"(<div><p><code>{}</code></p><p class="warn">{}</p>)", rule, problem);
    if (!screen.activity.empty())
      page.add(R"(<p class="dim">The screen: {}</p>)", plain_words(screen));
    page.add("</div></div>\n");
  }
}

void add_not_reached(HtmlPage& page, const Report& report) {
  page.add(R"(<h2 id="missed">Not reached</h2><div class="card">)");
  const std::vector<std::string>& activities = report.coverage.missed_activities;
  page.add("<p>{}</p><ul>", activities.empty() ? "No activity is left that was not opened."
                                               : "These activities were never opened:");
  for (const std::string& activity : activities) page.add("<li><code>{}</code></li>", activity);
  page.add("</ul>");

  constexpr std::size_t max_classes = 15;
  std::vector<const CoveredClass*> idle;
  for (const CoveredClass& each : report.coverage.classes) {
    if (each.sum.methods.covered == 0) idle.push_back(&each);
  }
  std::ranges::stable_sort(idle, std::greater(),
                           [](const CoveredClass* each) { return each->sum.finest().total; });
  if (!idle.empty())
    page.add("<p>{} {} never ran. The largest:</p><ul>", idle.size(),
             idle.size() == 1 ? "class" : "classes");
  for (const CoveredClass* each : std::span(idle).first(std::min(idle.size(), max_classes))) {
    page.add(R"(<li><code>{}</code> <span class="dim">{} {}</span></li>)", each->name,
             each->sum.finest().total, each->sum.finest_unit());
  }
  if (!idle.empty()) page.add("</ul>");
  page.add("</div>\n");
}

void add_endpoints(HtmlPage& page, const std::vector<EndpointUse>& endpoints) {
  page.add(R"(<h2 id="servers">Servers</h2><div class="card"><ul>)");
  for (const EndpointUse& use : endpoints) {
    page.add(
        R"(<li><code>{}</code> <span class="{}">Answers: {}.</span> <span class="dim">{}, {} with a fault</span></li>)",
        use.endpoint, use.source <= AnswerSource::unread ? "warn" : "", plain_words(use),
        counted(use.requests, "request"), use.faults);
  }
  page.add("</ul></div>\n");
}

void add_counts(HtmlPage& page, const Limits::Counts& counts) {
  page.add("<ul>");
  for (const auto& [what, count] : counts)
    page.add(R"(<li>{} <span class="dim">({})</span></li>)", what, counted(count, "time"));
  page.add("</ul>");
}

void add_limits(HtmlPage& page, const Report& report) {
  page.add(R"(<h2 id="limits">Limits of the runtime</h2><div class="card">)");
  page.add("<p>{}</p>",
           report.limits.counts().empty() ? "None was met."
           : report.app.on_phone
               ? "This could not be done on the phone. These are not the app's bugs."
               : "Here this runtime fell short of a phone. These are not the app's bugs, and only "
                 "a phone or an emulator can test those parts.");
  add_counts(page, report.limits.counts());
  const OutOfReach& lost = report.out_of_reach;
  if (!lost.activities.empty()) {
    page.add("<p>They cut {} short, and left parts of these untested: {}.</p>",
             counted(lost.events, "event"), fmt::format("{}", fmt::join(lost.activities, ", ")));
  }
  if (!report.limits.unanswered().empty()) {
    page.add("<p>Nothing here answers these calls to the system. The app got empty answers.</p>");
    add_counts(page, report.limits.unanswered());
  }
  page.add("</div>\n");
}

}  // namespace

std::string report_html(const Report& report, const Presentation& presentation) {
  HtmlPage page;
  page.add(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - Capuchin</title>
)",
           report.app.package);
  page.add(html_style);
  page.add(
      R"(</head><body><h1>{}</h1><p class="dim">Capuchin {} &middot; build {} &middot; {}seed {} &middot; {}</p>)",
      report.app.package, program_version(), report.app.sha256.substr(0, 12),
      report.api_level == 0 ? "" : fmt::format("API {} · ", report.api_level), report.seed,
      fmt::format("{}", fmt::join(report.strategies, ", ")));
  add_verdict(page, report, presentation.fail_on);
  const bool was_measured = !report.coverage.classes.empty();
  if (was_measured) {
    add_tiles(page, report);
    page.add(
        R"(<nav><a href="#findings">Findings</a> <a href="#coverage">Coverage</a> <a href="#map">Screens</a> )"
        R"(<a href="#missed">Not reached</a> <a href="#limits">Limits</a></nav>)");
  }
  if (!report.rule_troubles.empty()) add_rule_troubles(page, report.rule_troubles);
  add_findings(page, report, presentation);
  if (report.baseline) add_baseline(page, *report.baseline);
  if (was_measured) {
    add_coverage(page, report);
    add_map(page, report.map);
    add_not_reached(page, report);
  }
  if (!report.endpoints.empty()) add_endpoints(page, report.endpoints);
  add_limits(page, report);
  page.add("</body></html>\n");
  return std::move(page).text();
}

}  // namespace capuchin
