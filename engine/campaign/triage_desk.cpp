#include "campaign/triage_desk.h"

#include <algorithm>

namespace capuchin {
namespace {

// The events that shortening may take: for one finding, and for all that are left at the end.
constexpr std::uint64_t events_each = 4000;
constexpr std::uint64_t events_for_the_rest = 16'000;

// While exploring, triage starts on a case only if it has had less than this share of the events,
constexpr std::uint64_t explored_per_triaged = 5;
// and not so early that a few more episodes would well have found a shorter way.
constexpr std::uint64_t head_start = 5000;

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
    if (sighting.job == job && claimed_.insert(sighting.symptom.id).second)
      return std::move(sighting);
  }
  return std::nullopt;
}

std::vector<Sighting> TriageDesk::open_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sighting> open = discoveries_.sightings();
  std::erase_if(open, [&](const Sighting& sighting) {
    const auto found = judged_.find(sighting.symptom.id);
    if (found == judged_.end()) return false;
    const auto& [finding, sightings] = found->second;
    if (finding.verdict != Verdict::confirmed) return sighting.count == sightings;
    return sighting.count == sightings ||
           finding.sequence.events.size() <= sighting.traces.front().length();
  });
  return open;
}

void TriageDesk::judge(const Sighting& sighting, Device& finder, std::size_t cases_left) {
  Triage triage = make_triage_();
  Finding finding =
      triage.judge(sighting, finder, std::min(events_each, events_for_the_rest / cases_left));
  const std::scoped_lock lock(mutex_);
  spent_ += triage.spent();
  limits_.add(triage.limits());
  const auto [entry, is_first] =
      judged_.try_emplace(sighting.symptom.id, Judged{finding, sighting.count});
  if (!is_first && finding.verdict <= entry->second.finding.verdict)
    entry->second = {finding, sighting.count};
  announce_(finding);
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
