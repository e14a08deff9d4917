#include "saved/union.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "oracles/rare_input.h"

namespace capuchin {
namespace {

// The least is the best.
auto rank_of(const Finding& finding) {
  return std::tuple(!finding.triaged, finding.verdict, cost_of(finding.sequence),
                    !finding.minimized, finding.step_screenshots.empty());
}

template <typename Item>
auto find_bug(std::vector<Item>& items, const Signature& signature) {
  return std::ranges::find_if(items, [&](const Item& item) {
    return signature.is_named(item.signature.id) || item.signature.is_named(signature.id);
  });
}

void add_finding(std::vector<Finding>& findings, Finding other) {
  const auto same = find_bug(findings, other.signature);
  if (same == findings.end()) {
    findings.push_back(std::move(other));
    return;
  }
  if (rank_of(other) < rank_of(*same)) std::swap(other, *same);
  same->count += other.count;
  same->signature.former_ids.merge(other.signature.former_ids);
  same->known = same->known || other.known;
  if (!same->suppression) same->suppression = other.suppression;
}

void add_case(std::vector<Bucket>& cases, Bucket other) {
  const auto same = find_bug(cases, other.signature);
  if (same == cases.end()) {
    cases.push_back(std::move(other));
    return;
  }
  if (cost_of(other.traces.front().sequence) < cost_of(same->traces.front().sequence))
    std::swap(other, *same);
  same->count += other.count;
}

// A bug that one run has seen is there, whatever the others say.
void add_recheck(std::vector<Recheck>& rechecks, const Recheck& other) {
  const auto same = std::ranges::find(rechecks, other.id, &Recheck::id);
  if (same == rechecks.end()) {
    rechecks.push_back(other);
  } else if (other.state < same->state) {
    *same = other;
  }
}

bool is_measured(const Coverage& coverage) {
  return coverage.activities.total > 0 || coverage.own.methods.total > 0;
}

void add_coverage(Coverage& whole, Coverage other) {
  if (!is_measured(whole)) std::swap(whole, other);
  if (!is_measured(other)) return;
  if (whole.marks.counting_rules < other.marks.counting_rules) std::swap(whole, other);
  if (!whole.marks.can_unite(other.marks))
    throw BadInput(
        "it counts other code than those before: give all the same --mapping and --config");
  whole.marks.unite(other.marks);
  whole.activities.covered += std::erase_if(whole.missed_activities, [&](const std::string& name) {
    return std::ranges::count(other.missed_activities, name) == 0;
  });
  // The runs had no clock in common.
  whole.history.clear();
}

// All count as hit from the start.
void add_probes(ExplorationState& whole, ExplorationState& other) {
  if (whole.probes.first.empty()) {
    std::swap(whole.probes, other.probes);
    whole.probe_numbering = other.probe_numbering;
  }
  ProbeHits& ours = whole.probes;
  const ProbeHits& theirs = other.probes;
  if (whole.probe_numbering != other.probe_numbering || ours.first.size() != theirs.first.size())
    return;
  const auto unite = [](std::vector<std::uint32_t>& hits, const std::vector<std::uint32_t>& more) {
    for (std::size_t probe = 0; probe < hits.size(); ++probe)
      hits[probe] = hits[probe] != 0 || more[probe] != 0 ? 1 : 0;
  };
  const bool they_called = !theirs.first_without_calls.empty();
  if (they_called && ours.first_without_calls.empty()) ours.first_without_calls = ours.first;
  unite(ours.first_without_calls, they_called ? theirs.first_without_calls : theirs.first);
  unite(ours.first, theirs.first);
  ours.moments = {Moment()};
}

void add_report(Report& whole, Report other) {
  add_coverage(whole.coverage, std::move(other.coverage));
  for (const std::string& name : other.strategies) {
    if (std::ranges::count(whole.strategies, name) == 0) whole.strategies.push_back(name);
  }
  whole.launched = whole.launched || other.launched;
  whole.interrupted = whole.interrupted || other.interrupted;
  if (whole.reason.empty()) whole.reason = other.reason;
  if (whole.first_screen.empty()) whole.first_screen = other.first_screen;
  if (whole.hashes.parts.empty()) whole.hashes = std::move(other.hashes);
  whole.events += other.events;
  for (const auto part : {&Seconds::startup, &Seconds::exploring, &Seconds::triage})
    whole.seconds.*part += other.seconds.*part;
  for (Finding& finding : other.findings) add_finding(whole.findings, std::move(finding));
  whole.limits.add(other.limits);
  for (const EndpointUse& use : other.endpoints) add_use(whole.endpoints, use);
  whole.out_of_reach.activities.merge(other.out_of_reach.activities);
  whole.out_of_reach.events += other.out_of_reach.events;
  if (other.baseline) {
    if (!whole.baseline) whole.baseline.emplace();
    for (const Recheck& recheck : *other.baseline) add_recheck(*whole.baseline, recheck);
  }
  for (const auto& [name, statistics] : other.statistics) whole.statistics[name].add(statistics);
}

void add_requirements(Requirements& whole, const Requirements& other) {
  whole.min_coverage = std::max(whole.min_coverage, other.min_coverage);
  for (const Requirements::Screen& screen : other.screens) {
    if (std::ranges::count(whole.screens, screen.rule, &Requirements::Screen::rule) == 0)
      whole.screens.push_back(screen);
  }
}

}  // namespace

Union::Union(SavedRun first) : whole_(std::move(first)) { take_in(whole_); }

void Union::take_in(const SavedRun& run) {
  graph_.absorb(run.exploration.model);
  corpus_.absorb(run.exploration.prefixes);
  mapper_.absorb(run.report.map);
}

void Union::add(SavedRun run) {
  const AppIdentity& app = whole_.report.app;
  if (run.report.app.sha256 != app.sha256) {
    throw BadInput(run.report.app.package == app.package
                       ? "it is of another build of " + app.package
                       : "it is of " + run.report.app.package + ", not of " + app.package);
  }
  if (run.report.app.on_phone != app.on_phone)
    throw BadInput("runs with and without --device do not go together");
  if (run.report.api_level != whole_.report.api_level)
    throw BadInput("runs on different API levels do not go together");
  take_in(run);
  whole_.exploration.progress = {};

  ExplorationState& exploration = whole_.exploration;
  for (Bucket& bucket : run.exploration.open_cases)
    add_case(exploration.open_cases, std::move(bucket));
  add_probes(exploration, run.exploration);
  exploration.saw_widgets = exploration.saw_widgets || run.exploration.saw_widgets;
  exploration.matched_rules.merge(run.exploration.matched_rules);

  add_troubles(whole_.report.rule_troubles, run.report.rule_troubles, exploration.matched_rules);
  add_report(whole_.report, std::move(run.report));
  add_requirements(whole_.requirements, run.requirements);
  whole_.shards.merge(run.shards);
}

SavedRun Union::result() && {
  Report& report = whole_.report;
  report.coverage.count_marks();
  report.map = mapper_.map();
  report.sequences = corpus_.sequences();
  sort_by_gravity(report.findings);
  whole_.exploration.model = graph_.saved();
  whole_.exploration.prefixes = corpus_.prefixes();
  return std::move(whole_);
}

}  // namespace capuchin
