#include "campaign/triage_desk.h"

#include <algorithm>

#include "explore/callbacks/counterparts.h"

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

// Those that a user's event may be behind come before the other calls.
std::pair<int, std::size_t> turn_of(const Sighting& sighting) {
  const Sequence& sequence = sighting.traces.front().sequence;
  if (!needs_a_call(sighting)) return {0, sequence.events.size()};
  const Event& last = sequence.events.back();
  return {last.kind == EventKind::call && !has_counterparts(last) ? 2 : 1, sequence.events.size()};
}

// A contrast that has replayed may be no more than a hint, however often it is judged.
bool has_best_verdict(const Finding& finding) {
  return finding.verdict <= (finding.symptom.crash.contrast ? Verdict::likely : Verdict::confirmed);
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

TriageDesk::TriageDesk(const Discoveries& discoveries,
                       std::function<Triage(std::size_t job)> make_triage,
                       std::function<void(const Finding&)> announce, std::uint64_t thrift)
    : discoveries_(discoveries),
      make_triage_(std::move(make_triage)),
      announce_(std::move(announce)),
      thrift_(thrift) {}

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

std::vector<Sighting> TriageDesk::open_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open;
  for (Sighting& sighting : discoveries_.sightings()) {
    if (const auto found = judged_.find(sighting.symptom.id); found != judged_.end()) {
      const auto& [finding, sightings] = found->second;
      const bool is_shortest = finding.sequence.cost() <= sighting.traces.front().sequence.cost();
      if (has_best_verdict(finding) && is_shortest) {
        if (finding.shortened) continue;
        sighting.traces.insert(sighting.traces.begin(), trace_of(finding));
      } else if (sighting.count == sightings) {
        continue;
      }
    }
    open.push_back(std::move(sighting));
  }
  std::ranges::stable_sort(open, {}, turn_of);
  return open;
}

void TriageDesk::keep_in_proportion(std::uint64_t events_explored) {
  constexpr double least_part = 0.25;
  const std::scoped_lock lock(mutex_);
  part_at_the_end_ =
      std::clamp(static_cast<double>(events_explored) / 2 / events_for_the_rest, least_part, 1.0);
}

void TriageDesk::judge(const Sighting& sighting, Device& finder) {
  judge_within(events_each, sighting, finder);
}

void TriageDesk::judge_at_the_end(std::span<const Sighting> left, std::size_t job, Device& finder) {
  Sighting sighting = left.front();
  sighting.job = job;
  std::unique_lock lock(mutex_);
  const auto judge_unlocked = [&](std::uint64_t events) {
    lock.unlock();
    const std::uint64_t spent = judge_within(events, sighting, finder);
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
                                       Device& finder) {
  Triage triage = make_triage_(sighting.job);
  Finding finding = triage.judge(sighting, finder, events / thrift_);
  std::unique_lock lock(mutex_);
  spent_ += triage.spent();
  limits_.add(triage.limits());
  const auto [entry, is_first] =
      judged_.try_emplace(sighting.symptom.id, Judged{finding, sighting.count});
  if (!is_first && finding.verdict <= entry->second.finding.verdict)
    entry->second = {finding, sighting.count};
  lock.unlock();
  announce_(finding);
  return triage.spent();
}

std::vector<Finding> TriageDesk::findings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Finding> all;
  for (const Sighting& sighting : discoveries_.sightings()) {
    const auto found = judged_.find(sighting.symptom.id);
    all.push_back(found == judged_.end() ? untriaged(sighting) : found->second.finding);
    all.back().count = sighting.count;
  }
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
            sighting.traces.front().sequence.cost() < finding.sequence.cost());
  });
  for (Sighting& sighting : open) sighting.traces.resize(1);
  return open;
}

Limits TriageDesk::limits() const {
  const std::scoped_lock lock(mutex_);
  return limits_;
}

}  // namespace capuchin
