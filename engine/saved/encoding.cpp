#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/hash.h"
#include "base/version.h"
#include "report/json.h"
#include "report/names.h"
#include "saved/file.h"
#include "saved_run.pb.h"

namespace capuchin {
namespace {

template <typename Range, typename Field>
void copy(const Range& values, Field* field) {
  field->Add(values.begin(), values.end());
}

template <typename Enumeration>
std::string name(Enumeration value) {
  return std::string(name_of(value));
}

void write(const Thrown& thrown, stored::Symptom::Thrown& out) {
  out.set_class_name(thrown.class_name);
  out.set_message(thrown.message);
  for (const StackFrame& frame : thrown.frames) {
    stored::Symptom::Frame& added = *out.add_frames();
    added.set_class_name(frame.class_name);
    added.set_method(frame.method);
    added.set_file(frame.file);
    added.set_line(frame.line);
    added.set_in_apk(frame.in_apk);
  }
}

void write(const Symptom& symptom, stored::Symptom& out) {
  out.set_id(symptom.id);
  copy(symptom.former_ids, out.mutable_former_ids());
  out.set_exception(symptom.exception);
  out.set_message(symptom.message);
  copy(symptom.frames, out.mutable_frames());
  out.set_app_frame(symptom.app_frame);
  out.set_thread(symptom.crash.thread);
  for (const Thrown& thrown : symptom.crash.chain) write(thrown, *out.add_chain());
  out.set_kind(name(symptom.crash.kind));
  if (const auto& contrast = symptom.crash.contrast) {
    const auto sides = [](const Rect& rect) {
      return std::array{rect.left, rect.top, rect.right, rect.bottom};
    };
    out.mutable_contrast()->set_cause(contrast->cause);
    copy(sides(contrast->expected), out.mutable_contrast()->mutable_expected());
    copy(sides(contrast->actual), out.mutable_contrast()->mutable_actual());
  }
}

void write(const Still& still, stored::Finding::Still& out) {
  out.set_activity(still.activity);
  out.set_width(still.width);
  out.set_height(still.height);
  out.set_png(still.png);
}

void write(const Finding& finding, stored::Finding& out) {
  write(finding.symptom, *out.mutable_symptom());
  out.set_verdict(name(finding.verdict));
  out.set_triaged(finding.triaged);
  out.set_shortened(finding.shortened);
  out.set_found_by(finding.found_by);
  out.set_count(finding.count);
  out.set_sequence(sequence_text(finding.sequence));
  if (finding.culprit) out.set_culprit(static_cast<std::uint32_t>(*finding.culprit));
  copy(finding.screens, out.mutable_screens());
  out.set_screenshot(finding.screenshot);
  for (const Still& still : finding.stills) write(still, *out.add_stills());
  for (const Still& still : finding.ends) write(still, *out.add_ends());
  out.set_log(finding.log);
  out.set_known(finding.known);
  out.set_unchanged_since(finding.unchanged_since);
  if (const auto& suppression = finding.suppression) {
    out.mutable_suppression()->set_reason(suppression->reason);
    out.mutable_suppression()->set_until(suppression->until);
    out.mutable_suppression()->set_expired(suppression->expired);
  }
}

void write(const Trace& trace, stored::Trace& out) {
  out.set_sequence(sequence_text(trace.sequence));
  for (const Place& place : trace.places) {
    copy(std::array{place.state, place.layout, place.detail, place.content}, out.mutable_places());
    out.add_footings(static_cast<std::uint32_t>(place.footing));
  }
  for (const std::size_t count : trace.possible_after)
    out.add_possible_after(static_cast<std::uint32_t>(count));
}

void write(const Glimpse& glimpse, stored::Glimpse& out) {
  out.set_activity(glimpse.activity);
  copy(glimpse.texts, out.mutable_texts());
  out.set_png(glimpse.png);
}

void write(const MapPage& page, stored::Page& out) {
  write(page.glimpse, *out.mutable_glimpse());
  out.set_window(name(page.window));
  out.set_way(sequence_text(page.way));
  if (page.parent) out.set_parent(static_cast<std::uint32_t>(*page.parent));
  for (const std::size_t link : page.links) out.add_links(static_cast<std::uint32_t>(link));
  copy(page.names, out.mutable_names());
  out.set_visits(page.visits);
  copy(page.layouts, out.mutable_layouts());
  copy(page.families, out.mutable_families());
  out.set_depth(page.depth);
  out.set_reached_by_user(page.reached_by_user);
  out.set_takes_input(page.takes_input);
  for (const auto& [what, encounters] : page.obstacles) {
    stored::Page::Obstacle& added = *out.add_obstacles();
    added.set_what(what);
    added.set_count(encounters.count);
    added.set_fatal(encounters.fatal);
  }
}

void write(const Moment& moment, stored::Moment& out) {
  out.set_events(moment.events);
  out.set_seconds(moment.seconds);
}

void write(const std::vector<bool>& bits, stored::Coverage::Bits& out) {
  std::string packed((bits.size() + 7) / 8, '\0');
  for (std::size_t index = 0; index < bits.size(); ++index) {
    if (bits[index]) packed[index / 8] = static_cast<char>(packed[index / 8] | 1 << index % 8);
  }
  out.set_count(bits.size());
  out.set_packed(std::move(packed));
}

void write(const Marks& marks, stored::Coverage::Marks& out) {
  write(marks.lines, *out.mutable_lines());
  write(marks.methods, *out.mutable_methods());
  write(marks.branches, *out.mutable_branches());
}

void write(const ClassOutline& outline, stored::Coverage::Class& out) {
  out.set_name(outline.name);
  out.set_file(outline.file);
  for (const ClassOutline::Method& method : outline.methods) {
    stored::Coverage::Method& added = *out.add_methods();
    added.set_name(method.name);
    added.set_types(method.descriptor);
    copy(method.lines, added.mutable_lines());
    copy(method.branch_lines, added.mutable_branch_lines());
  }
}

void write(const Coverage& coverage, stored::Coverage& out) {
  const CodeMarks& marks = coverage.marks;
  for (const ClassOutline& outline : marks.outline) write(outline, *out.add_outline());
  write(marks.own, *out.mutable_own());
  if (marks.own_without_calls) write(*marks.own_without_calls, *out.mutable_own_without_calls());
  write(marks.libraries, *out.mutable_libraries());
  out.set_reached_activities(coverage.activities.covered);
  copy(coverage.missed_activities, out.mutable_missed_activities());
  copy(coverage.packages, out.mutable_packages());
  out.set_all_code(coverage.all_code);
  out.set_estimated(coverage.is_estimated);
  out.set_counting_rules(marks.counting_rules);
  for (const Progress& progress : coverage.history) {
    stored::Coverage::Progress& added = *out.add_history();
    write(progress.at, *added.mutable_at());
    added.set_covered(progress.covered);
  }
}

void write(const std::vector<std::uint32_t>& moments, stored::Probes::Hits& out) {
  std::uint32_t gap = 0;
  for (const std::uint32_t moment : moments) {
    if (moment == 0) {
      ++gap;
    } else {
      out.add_gaps(std::exchange(gap, 0));
      out.add_moments(moment);
    }
  }
}

void write(const ProbeHits& hits, stored::Probes& out) {
  out.set_count(static_cast<std::uint32_t>(hits.first.size()));
  write(hits.first, *out.mutable_first());
  if (!hits.first_without_calls.empty())
    write(hits.first_without_calls, *out.mutable_first_without_calls());
  for (const Moment& moment : hits.moments) write(moment, *out.add_moments());
}

void write(const RuleTrouble& trouble, stored::RuleTrouble& out) {
  out.set_rule(trouble.rule);
  out.set_problem(trouble.problem);
  write(trouble.screen, *out.mutable_screen());
  out.set_never_matched(trouble.never_matched);
}

void write(const std::vector<Recheck>& rechecks, stored::Baseline& out) {
  for (const Recheck& recheck : rechecks) {
    stored::Baseline::Recheck& added = *out.add_rechecks();
    added.set_id(recheck.id);
    added.set_kind(name(recheck.kind));
    added.set_exception(recheck.exception);
    added.set_fate(name(recheck.fate));
    added.set_why(recheck.why);
    added.set_id_now(recheck.id_now);
  }
}

void write(const SearchTally& search, stored::Search& out) {
  for (const SearchTally::Length& length : search.lengths) {
    stored::Search::Length& added = *out.add_lengths();
    added.set_sequences(length.sequences);
    added.set_read_only(length.read_only);
  }
  out.set_questions(search.questions);
  out.set_unsolved(search.unsolved);
  out.set_divergences(search.divergences);
  out.set_cut(search.cut);
  out.set_finished(search.finished);
}

void write(const MutantTally& mutants, stored::Mutants& out) {
  out.set_seeds(mutants.seeds);
  out.set_started(mutants.started);
  out.set_finished(mutants.finished);
  out.set_skipped(mutants.skipped);
}

void write(const Report& report, stored::Run& out) {
  out.set_package(report.app.package);
  out.set_sha256(report.app.sha256);
  out.set_on_phone(report.app.on_phone);
  out.set_api_level(report.api_level);
  out.set_seed(report.seed);
  copy(report.strategies, out.mutable_strategies());
  out.set_launched(report.launched);
  out.set_interrupted(report.interrupted);
  out.set_reason(report.reason);
  out.set_events(report.events);
  out.set_startup_seconds(report.seconds.startup);
  out.set_exploring_seconds(report.seconds.exploring);
  out.set_triage_seconds(report.seconds.triage);
  write(report.coverage, *out.mutable_coverage());
  for (const Finding& finding : report.findings) write(finding, *out.add_findings());
  const auto write_counts = [](const Limits::Counts& counts, auto& list) {
    for (const auto& [what, count] : counts) {
      stored::Count& added = *list.Add();
      added.set_what(what);
      added.set_count(count);
    }
  };
  write_counts(report.limits.counts(), *out.mutable_limits());
  write_counts(report.limits.unanswered(), *out.mutable_unanswered_calls());
  copy(report.out_of_reach.activities, out.mutable_activities_out_of_reach());
  out.set_events_out_of_reach(report.out_of_reach.events);
  out.set_first_screen(report.first_screen);
  for (const MapPage& page : report.map) write(page, *out.add_map());
  for (const RuleTrouble& trouble : report.rule_troubles) write(trouble, *out.add_rule_troubles());
  copy(report.hashes.parts, out.mutable_hashes());
  if (report.baseline) write(*report.baseline, *out.mutable_baseline());
  if (report.search) write(*report.search, *out.mutable_search());
  if (report.mutants) write(*report.mutants, *out.mutable_mutants());
}

void write(const Learning& learning, stored::Run& out) {
  for (const Sighting& sighting : learning.open_cases) {
    stored::Sighting& added = *out.add_open_cases();
    write(sighting.symptom, *added.mutable_symptom());
    added.set_found_by(sighting.found_by);
    added.set_count(sighting.count);
    write(sighting.traces.front(), *added.mutable_trace());
  }
  out.set_model(learning.model);
  for (const Trace& way : learning.ways) write(way, *out.add_ways());
  write(learning.probes, *out.mutable_probes());
  out.mutable_probes()->set_numbering(learning.probe_numbering);
  out.set_saw_widgets(learning.saw_widgets);
  copy(learning.matched_rules, out.mutable_matched_rules());
}

void write(const Requirements& requirements, stored::Run& out) {
  if (requirements.min_coverage) out.set_min_coverage(*requirements.min_coverage);
  for (const Requirements::Screen& screen : requirements.screens) {
    stored::RequiredScreen& added = *out.add_required_screens();
    added.set_rule(screen.rule);
    added.set_words(screen.words);
  }
}

}  // namespace

std::string first_line_for(std::string_view content) {
  return fmt::format("capuchin-run {} {}\n", saved_run_format, sha256_hex(as_bytes(content)));
}

std::string encoded(const SavedRun& run) {
  stored::Run out;
  out.set_version(std::string(program_version()));
  write(run.report, out);
  write(run.learning, out);
  write(run.requirements, out);
  if (run.budget_seconds) out.set_budget_seconds(*run.budget_seconds);
  if (run.budget_events) out.set_budget_events(*run.budget_events);
  for (const Shard& shard : run.shards) {
    stored::Shard& added = *out.add_shards();
    added.set_number(shard.number);
    added.set_count(shard.count);
  }
  out.set_replay_options(run.replay_options);
  out.set_app_path(run.app_path);
  const std::string content = out.SerializeAsString();
  return first_line_for(content) + content;
}

}  // namespace capuchin
