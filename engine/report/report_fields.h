#pragma once

#include <cmath>

#include "report/finding_fields.h"
#include "report/verdict_words.h"
#include "strategies/registry.h"

namespace capuchin {

constexpr FieldTraits stored_measure = field::within(0, 1e12);
constexpr std::size_t max_stored_pages = 20'000;

inline double rounded(double seconds) { return std::round(seconds * 100) / 100; }

void fields(auto& list, AppIdentity& app) {
  list(1, "package", app.package, field::required);
  list(2, "sha256", app.sha256, field::required);
  list(3, "on_phone", app.on_phone, field::sparse);
}

void fields(auto& list, Ratio& ratio) {
  list("covered", ratio.covered);
  list("total", ratio.total);
}

void fields(auto& list, CodeCoverage& code) {
  list("lines", code.lines);
  list("methods", code.methods);
  list("branches", code.branches);
}

void fields(auto& list, Marks& marks) {
  list(1, marks.lines);
  list(2, marks.methods);
  list(3, marks.branches);
}

void fields(auto& list, ClassOutline::Method& method) {
  list(1, method.name);
  list(2, method.descriptor);
  list(3, method.lines);
  list(4, method.branch_lines);
}

void fields(auto& list, ClassOutline& outline) {
  list(1, outline.name);
  list(2, outline.file);
  list(3, outline.methods);
}

void fields(auto& list, Moment& moment) {
  list(1, moment.events);
  list(2, moment.seconds, stored_measure);
}

void fields(auto& list, Progress& progress) {
  list(1, progress.at);
  list(2, progress.covered);
}

void fields(auto& list, Coverage& coverage) {
  CodeMarks& marks = coverage.marks;
  list(1, marks.outline);
  list(2, marks.own);
  list(3, marks.own_without_calls);
  list(4, marks.libraries);
  list(11, marks.counting_rules);
  list.include(coverage.own);
  list("by_calls_alone", coverage.by_calls_alone);
  list("activities", coverage.activities);
  list(5, coverage.activities.covered);
  list(6, "missed_activities", coverage.missed_activities);
  list(7, "packages", coverage.packages);
  list(8, "all_code", coverage.all_code);
  list(10, "estimated", coverage.is_estimated);
  list("libraries", coverage.libraries);
  list(9, coverage.history);
  if (!list.reads) return;
  require_sound(marks.is_sound() && coverage.activities.covered <= max_stored_pages, "coverage");
  coverage.count_marks();
  coverage.activities.total = coverage.activities.covered + coverage.missed_activities.size();
}

void fields(auto& list, Thumbnail& screen) {
  list(1, "activity", screen.activity);
  list(2, "texts", screen.texts);
  list(3, screen.png);
}

template <typename Name>
void fields(auto& list, std::pair<Name, Encounters>& obstacle) {
  list(1, obstacle.first);
  list(2, obstacle.second.count);
  list(3, obstacle.second.fatal);
}

void fields(auto& list, MapPage& page) {
  list(1, page.thumbnail);
  list(2, page.window);
  list(3, page.prefix);
  list(4, page.parent);
  list(5, page.links);
  list(6, page.names);
  list(7, page.visits);
  list(8, page.layouts, field::hash);
  list(9, page.families, field::hash);
  list(10, page.depth);
  list(11, page.reached_by_user);
  list(12, page.takes_input);
  list(13, page.obstacles);
}

void fields(auto& list, RuleTrouble& trouble) {
  list(1, "rule", trouble.rule);
  list(2, "problem", trouble.problem);
  list(3, trouble.screen);
  if (list.is_json) list.include(trouble.screen);
  list(4, trouble.never_matched);
}

void fields(auto& list, Recheck& recheck) {
  list(1, "id", recheck.id);
  list(2, "kind", recheck.kind);
  list(3, "exception", recheck.exception);
  list(4, "state", recheck.state);
  list(5, "why", recheck.why, field::sparse);
  list(6, "id_now", recheck.id_now, field::sparse);
}

void fields(auto& list, EndpointUse& use) {
  list(1, "endpoint", use.endpoint);
  list(2, "answers", use.source);
  list(3, "origin", use.origin, field::sparse);
  list(4, "requests", use.requests);
  list(5, "faults", use.faults);
}

void fields(auto& list, Wall& wall) {
  list("kind", wall.kind);
  list("says", [&] { return plain_words(wall); });
  list("stuck", wall.stuck);
  list("evidence", wall.evidence);
  list("activities", wall.activities);
}

void fields(auto& list, Statistics& statistics) {
  list(1, statistics.counts);
  list(2, statistics.flags);
  list(3, statistics.tables);
  for (auto& [name, holds] : statistics.flags) list(name.c_str(), holds);
  for (auto& [name, rows] : statistics.tables) {
    require_sound(!statistics.flags.contains(name), "statistics");
    list(name.c_str(), rows);
  }
  for (auto& [name, count] : statistics.counts) list(name.c_str(), count);
}

void fields(auto& list, Limits& limits) {
  Limits::Counts met = limits.counts();
  Limits::Counts unanswered = limits.unanswered();
  list(15, "limits", met, field::counts_of("what"));
  list(39, "unanswered_calls", unanswered, field::counts_of("what"));
  if (!list.reads) return;
  for (const auto& [what, count] : met) limits.add(what, count);
  for (const auto& [call, count] : unanswered) limits.add_unanswered(call, count);
}

// Its numbers are among those of SavedRun, in saved/file.cpp.
void fields(auto& list, Report& report) {
  list.group("app", report.app);
  list(6, "launched", report.launched);
  list(8, "reason", report.reason, field::sparse);
  list(18, report.first_screen);
  if (!report.first_screen.empty()) list("first_screen", [] { return file_names::first_screen; });
  list(7, "interrupted", report.interrupted);
  std::optional<int> api_level = report.api_level;
  list(40, api_level);
  // Format 1 began with one level, and did not name it.
  if (list.reads) report.api_level = api_level.value_or(report.app.on_phone ? 0 : 35);
  list("api_level", report.api_level, field::sparse);
  list(4, "seed", report.seed);
  list(5, "strategies", report.strategies);
  list(9, "events", report.events);
  list(10, report.seconds.startup, stored_measure);
  list(11, report.seconds.exploring, stored_measure);
  list(12, report.seconds.triage, stored_measure);
  list("seconds", [&](auto& seconds) {
    seconds("startup", rounded(report.seconds.startup));
    seconds("exploring", rounded(report.seconds.exploring));
    seconds("triage", rounded(report.seconds.triage));
    std::vector<std::pair<double, std::uint64_t>> progress;
    progress.reserve(report.coverage.history.size());
    for (const auto& [at, covered] : report.coverage.history)
      progress.emplace_back(rounded(at.seconds), covered);
    seconds("progress", progress);
  });
  list(13, "coverage", report.coverage);
  list(41, report.statistics);
  for (const StrategyPlugin& plugin : strategy_plugins()) {
    const auto own = report.statistics.find(std::string(plugin.name));
    if (own != report.statistics.end()) list(own->first.c_str(), own->second);
  }
  list(14, "findings", report.findings);
  list(21, "baseline", report.baseline);
  list(20, "rule_troubles", report.rule_troubles);
  list(45, "endpoints", report.endpoints, field::sparse);
  list("walls", report.walls);
  if (!report.walls.empty()) {
    list("behind_walls", [&](auto& behind) {
      behind("unit", report.coverage.own.finest_unit());
      behind("at_most", report.coverage.unreached().covered);
      behind("total", report.coverage.unreached().total);
    });
  }
  list.include(report.limits);
  list.group("out_of_reach", [&](auto& part) {
    part(16, "activities", report.out_of_reach.activities);
    part(17, "events", report.out_of_reach.events);
  });
  list(38, report.hashes.parts, field::hash);
  list(19, report.map);
  if (!list.reads) return;
  const ScreenMap& map = report.map;
  const auto is_sound = [&](const MapPage& page) {
    return (page.links.empty() || *page.links.rbegin() < map.size()) &&
           (!page.parent || (*page.parent < map.size() && map[*page.parent].depth < page.depth));
  };
  require_sound(map.size() <= max_stored_pages && std::ranges::all_of(map, is_sound), "map");
}

}  // namespace capuchin
