#include "campaign/triage_desk.h"

#include <algorithm>

#include "explore/callbacks/counterparts.h"
#include "oracle/rare_input.h"
#include "oracle/severity.h"

namespace capuchin {
namespace {

// The events that shortening may take: for one finding while exploring,
constexpr std::uint64_t events_each = 4000;
// and for all that are left at the end, unless that leaves one with less than the least.
constexpr std::uint64_t events_for_the_rest = 16'000;
constexpr std::uint64_t least_events_each = 1000;
// Long steps are taken several times for the verdict and the pictures, so cutting them pays.
constexpr std::uint64_t least_events_per_step = 8;

// While exploring, triage starts on a case only if it has had less than this share of the events,
constexpr std::uint64_t explored_per_triaged = 5;
// and not so early that a few more episodes would well have found a shorter way.
constexpr std::uint64_t head_start = 5000;

// Crashes after direct calls are many, and mostly no bugs. Those left when this is spent get no
// trial.
constexpr std::uint64_t least_events_for_calls = 1000;
constexpr std::uint64_t most_events_for_calls = 6000;
constexpr std::uint64_t events_each_call = 200;

bool needs_a_call(const Sighting& sighting) { return sighting.traces.front().sequence.has_call(); }

// Of the crashes after direct calls, those that a user's event may be behind come first.
auto turn_of(const Sighting& sighting) {
  const Sequence& sequence = sighting.traces.front().sequence;
  return std::tuple(severity_if_confirmed(sighting.symptom.crash, sequence), needs_a_call(sighting),
                    needs_a_call(sighting) && !may_have_real_cause(sighting),
                    sequence.events.size());
}

// A contrast that has replayed may be no more than a hint, however often it is judged.
bool has_best_verdict(const Finding& finding) {
  return finding.verdict <= (finding.symptom.crash.contrast ? Verdict::likely : Verdict::confirmed);
}

// Steps that never replayed cannot be. The review of direct calls has a budget of its own.
bool can_be_shortened(const Finding& finding) {
  const bool has_replayed = finding.verdict != Verdict::unlikely || !finding.sequence.is_faithful();
  return has_replayed && !finding.sequence.has_call();
}

Trace trace_of(const Finding& finding) {
  Trace trace{.sequence = finding.sequence};
  for (const Fingerprint content : finding.screens) {
    trace.possible_after.push_back(trace.length());
    trace.places.push_back({content, content, content, content});
  }
  return trace;
}

}  // namespace

bool may_have_real_cause(const Sighting& sighting) {
  const std::vector<Event>& events = sighting.traces.front().sequence.events;
  return events.empty() || events.back().kind != EventKind::call || has_counterparts(events.back());
}

TriageDesk::TriageDesk(Discoveries& discoveries, std::function<void(const Finding&)> announce,
                       std::uint64_t thrift)
    : discoveries_(discoveries), announce_(std::move(announce)), thrift_(thrift) {}

std::vector<Sighting> TriageDesk::inherit(const std::vector<Finding>& findings,
                                          std::vector<Sighting> open) {
  const std::scoped_lock lock(mutex_);
  for (const Finding& finding : findings) {
    const std::string& id = finding.symptom.id;
    auto sighting =
        std::ranges::find(open, id, [](const Sighting& each) { return each.symptom.id; });
    if (sighting == open.end()) {
      sighting = open.insert(sighting, {.symptom = finding.symptom,
                                        .found_by = finding.found_by,
                                        .traces = {trace_of(finding)}});
    }
    sighting->count = finding.count;
    if (!finding.triaged) continue;
    claimed_.insert(id);
    judged_[id] = {finding, finding.count};
  }
  return open;
}

void TriageDesk::adopt(const Finding& finding) {
  const std::scoped_lock lock(mutex_);
  claimed_.insert(finding.symptom.id);
  judged_.try_emplace(finding.symptom.id, Judged{finding, 1}).first->second.is_adopted = true;
}

void TriageDesk::add_crash(const Symptom& symptom, Trace trace, std::size_t job) {
  for (Event& event : trace.sequence.events) event.inserted = false;
  const auto is_as_near = [&](const Sighting& known) {
    return symptom.is_named(known.symptom.id) &&
           remoteness_of(known.traces.front().sequence) <= remoteness_of(trace.sequence);
  };
  // Direct calls lead to ever more crashes, and most of those are no bugs.
  if (trace.sequence.has_call() || !discoveries_.sightings(is_as_near).empty()) return;
  discoveries_.add_crash(symptom, trace, "triage", job);
}

std::optional<Sighting> TriageDesk::claim(std::size_t job, std::uint64_t events_explored) {
  const std::scoped_lock lock(mutex_);
  explored_ = events_explored;
  if (events_explored < head_start + spent_ * explored_per_triaged) return std::nullopt;
  // A user's way to a forced crash may still turn up.
  std::vector<Sighting> due = discoveries_.sightings([&](const Sighting& sighting) {
    return sighting.job == job && !claimed_.contains(sighting.symptom.id) &&
           !sighting.traces.front().sequence.is_forced();
  });
  if (due.empty()) return std::nullopt;
  claimed_.insert(due.front().symptom.id);
  return std::move(due.front());
}

bool TriageDesk::awaits_verdict(const Sighting& sighting) const {
  const auto found = judged_.find(sighting.symptom.id);
  if (found == judged_.end()) return true;
  const Finding& finding = found->second.finding;
  return sighting.count != found->second.sightings &&
         (!has_best_verdict(finding) ||
          remoteness_of(sighting.traces.front().sequence) < remoteness_of(finding.sequence));
}

std::vector<Sighting> TriageDesk::unconfirmed_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open =
      discoveries_.sightings([this](const Sighting& sighting) { return awaits_verdict(sighting); });
  std::ranges::stable_sort(open, {}, turn_of);
  return open;
}

std::vector<Sighting> TriageDesk::open_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open;
  for (Sighting& sighting : discoveries_.sightings()) {
    if (!awaits_verdict(sighting)) {
      const auto& [finding, sightings, is_adopted] = judged_.at(sighting.symptom.id);
      const bool is_shortest =
          cost_of(finding.sequence) <= cost_of(sighting.traces.front().sequence);
      if (is_adopted || !can_be_shortened(finding)) continue;
      if (is_shortest ? finding.shortened : finding.shortened && sighting.count == sightings)
        continue;
      sighting.traces.insert(is_shortest ? sighting.traces.begin() : sighting.traces.end(),
                             trace_of(finding));
    }
    open.push_back(std::move(sighting));
  }
  std::ranges::stable_sort(open, {}, turn_of);
  return open;
}

Finding TriageDesk::finding_of(const Sighting& sighting) const {
  const std::scoped_lock lock(mutex_);
  const auto found = judged_.find(sighting.symptom.id);
  Finding finding = found == judged_.end() ? untriaged(sighting) : found->second.finding;
  finding.count = sighting.count;
  finding.symptom.former_ids.insert(sighting.symptom.former_ids.begin(),
                                    sighting.symptom.former_ids.end());
  return finding;
}

void TriageDesk::keep_in_proportion(std::uint64_t events_explored) {
  constexpr double least_part = 0.25;
  const std::scoped_lock lock(mutex_);
  part_at_the_end_ =
      std::clamp(static_cast<double>(events_explored) / 2 / events_for_the_rest, least_part, 1.0);
}

void TriageDesk::confirm(const Sighting& sighting, Triage triage, Device& finder) {
  record(sighting, triage.confirm(sighting, finder), triage);
}

void TriageDesk::judge(const Sighting& sighting, Triage triage, Device& finder) {
  judge_within(events_each, sighting, triage, finder);
}

void TriageDesk::judge_at_the_end(std::span<const Sighting> left, Triage triage, Device& finder) {
  const Sighting& sighting = left.front();
  std::unique_lock lock(mutex_);
  const auto judge_unlocked = [&](std::uint64_t events) {
    lock.unlock();
    const std::uint64_t spent = judge_within(events, sighting, triage, finder);
    lock.lock();
    return spent;
  };
  if (needs_a_call(sighting)) {
    const bool is_spent =
        spent_on_calls_ >=
        std::clamp(explored_ / explored_per_triaged, least_events_for_calls, most_events_for_calls);
    const std::uint64_t spent = judge_unlocked(is_spent ? 0 : events_each_call);
    spent_on_calls_ += std::min(spent, events_each_call);
    return;
  }
  const auto part_of = [this](std::uint64_t events) {
    return static_cast<std::uint64_t>(static_cast<double>(events) * part_at_the_end_);
  };
  const std::uint64_t all = part_of(events_for_the_rest);
  const std::uint64_t unspent = all - std::min(spent_at_the_end_, all);
  const auto cases =
      static_cast<std::uint64_t>(std::ranges::count_if(left, std::not_fn(needs_a_call)));
  const std::uint64_t for_its_length = least_events_per_step * sighting.traces.front().length();
  spent_at_the_end_ += judge_unlocked(std::max(
      {unspent / cases, part_of(least_events_each), least_events_each / 2, for_its_length}));
}

std::uint64_t TriageDesk::judge_within(std::uint64_t events, const Sighting& sighting,
                                       Triage& triage, Device& finder) {
  std::optional<Finding> earlier = finding_of(sighting);
  if (!earlier->triaged) earlier.reset();
  record(sighting, triage.judge(sighting, finder, events / thrift_, earlier), triage);
  return triage.spent();
}

void TriageDesk::record(const Sighting& sighting, Finding finding, const Triage& triage) {
  // A run that goes on from one of format 1 keeps its ids.
  finding.symptom.id = sighting.symptom.id;
  finding.symptom.former_ids.erase(finding.symptom.id);
  const auto rank = [](const Finding& each) {
    return std::pair(each.verdict, cost_of(each.sequence));
  };
  std::unique_lock lock(mutex_);
  spent_ += triage.spent();
  limits_.add(triage.limits());
  const auto [entry, is_first] = judged_.try_emplace(sighting.symptom.id, Judged{finding});
  Judged& judged = entry->second;
  judged.sightings = sighting.count;
  if (!is_first &&
      (rank(finding) <= rank(judged.finding) || judged.finding.verdict == Verdict::unlikely))
    judged = {finding, sighting.count};
  lock.unlock();
  announce_(finding);
}

std::vector<Finding> TriageDesk::findings() const {
  std::vector<Finding> all;
  for (const Sighting& sighting : discoveries_.sightings()) all.push_back(finding_of(sighting));
  std::erase_if(all, [](const Finding& finding) { return finding.is_unfounded(); });
  return all;
}

std::vector<Sighting> TriageDesk::unsettled() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open = discoveries_.sightings([this](const Sighting& sighting) {
    const auto found = judged_.find(sighting.symptom.id);
    if (found == judged_.end()) return true;
    const Finding& finding = found->second.finding;
    return !finding.is_unfounded() &&
           (!has_best_verdict(finding) ||
            cost_of(sighting.traces.front().sequence) < cost_of(finding.sequence));
  });
  for (Sighting& sighting : open) sighting.traces.resize(1);
  return open;
}

Limits TriageDesk::limits() const {
  const std::scoped_lock lock(mutex_);
  return limits_;
}

}  // namespace capuchin
