#include "campaign/triage_desk.h"

#include <algorithm>

namespace capuchin {
namespace {

// The events that shortening may take: for one finding while exploring,
constexpr std::uint64_t events_each = 4000;
// and for all that are left at the end, unless that leaves one with less than the least.
constexpr std::uint64_t events_for_the_rest = 16'000;
constexpr std::uint64_t least_events_each = 1000;

// While exploring, triage starts on a case only if it has had less than this share of the events,
constexpr std::uint64_t explored_per_triaged = 5;
// and not so early that a few more episodes would well have found a shorter way.
constexpr std::uint64_t head_start = 5000;

// A user's steps are better than any that need an intent.
std::pair<Reach, std::size_t> cost_of(const Sequence& sequence) {
  return {sequence.reach(), sequence.events.size()};
}

Trace trace_of(const Finding& finding) {
  Trace trace{.sequence = finding.sequence};
  for (const Fingerprint content : finding.screens) trace.places.push_back({.content = content});
  return trace;
}

}  // namespace

TriageDesk::TriageDesk(const Discoveries& discoveries, std::function<Triage()> make_triage,
                       std::function<void(const Finding&)> announce)
    : discoveries_(discoveries),
      make_triage_(std::move(make_triage)),
      announce_(std::move(announce)) {}

std::optional<Sighting> TriageDesk::claim(std::size_t job, std::uint64_t events_explored) {
  const std::scoped_lock lock(mutex_);
  if (events_explored < head_start + spent_ * explored_per_triaged ||
      claimed_.size() == discoveries_.crash_count()) {
    return std::nullopt;
  }
  for (Sighting& sighting : discoveries_.sightings()) {
    // A user's way to a forced crash may still turn up.
    if (sighting.traces.front().sequence.has_forced_intent()) continue;
    if (sighting.job == job && claimed_.insert(sighting.symptom.id).second)
      return std::move(sighting);
  }
  return std::nullopt;
}

std::vector<Sighting> TriageDesk::open_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open;
  for (Sighting& sighting : discoveries_.sightings()) {
    if (const auto found = judged_.find(sighting.symptom.id); found != judged_.end()) {
      const auto& [finding, sightings] = found->second;
      const bool confirmed = finding.verdict == Verdict::confirmed;
      const bool is_shortest =
          cost_of(finding.sequence) <= cost_of(sighting.traces.front().sequence);
      if (confirmed && is_shortest) {
        if (finding.shortened) continue;
        sighting.traces.insert(sighting.traces.begin(), trace_of(finding));
      } else if (sighting.count == sightings) {
        continue;
      }
    }
    open.push_back(std::move(sighting));
  }
  std::ranges::stable_sort(
      open, {}, [](const Sighting& sighting) { return sighting.traces.front().length(); });
  return open;
}

void TriageDesk::judge(const Sighting& sighting, Device& finder) {
  judge_within(events_each, sighting, finder);
}

void TriageDesk::judge_at_the_end(const Sighting& sighting, Device& finder,
                                  std::size_t cases_left) {
  const std::uint64_t left = events_for_the_rest - std::min(spent_at_the_end_, events_for_the_rest);
  spent_at_the_end_ +=
      judge_within(std::max(left / cases_left, least_events_each), sighting, finder);
}

std::uint64_t TriageDesk::judge_within(std::uint64_t events, const Sighting& sighting,
                                       Device& finder) {
  Triage triage = make_triage_();
  Finding finding = triage.judge(sighting, finder, events);
  const std::scoped_lock lock(mutex_);
  spent_ += triage.spent();
  limits_.add(triage.limits());
  const auto [entry, is_first] =
      judged_.try_emplace(sighting.symptom.id, Judged{finding, sighting.count});
  if (!is_first && finding.verdict <= entry->second.finding.verdict)
    entry->second = {finding, sighting.count};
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
  return all;
}

Limits TriageDesk::limits() const {
  const std::scoped_lock lock(mutex_);
  return limits_;
}

}  // namespace capuchin
