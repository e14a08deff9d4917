#include "strategies/independence/seed_selector.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "strategies/independence/transitions.h"

namespace capuchin {
namespace {

constexpr std::size_t failures_per_round = 3;

}  // namespace

void SeedSelector::offer(const Sequence& start, const WalkHistory& history,
                         EffectSignature effect_signature, std::size_t round) {
  SeedCandidate candidate{start, {history.shortcut()}, effect_signature, history.events()};
  if (candidate.screen_trace.events.size() > seed_length_) return;
  if (candidate.longer.size() > seed_length_ || candidate.longer == candidate.screen_trace.events)
    candidate.longer.clear();
  const std::scoped_lock lock(mutex_);
  Claim& claim = claims_[effect_signature.kind];
  if (claim.details.size() > round || claim.failures >= failures_per_round * (round + 1) ||
      !claim.details.insert(effect_signature.detail).second)
    return;
  Fingerprint moves = 0;
  for (const Event& event : candidate.screen_trace.events) moves = mixed(moves, move_of(event));
  if (!claim.shortcuts.insert(moves).second && !candidate.longer.empty())
    candidate.screen_trace.events = std::exchange(candidate.longer, {});
  candidates_.push_back(std::move(candidate));
}

void SeedSelector::put(SeedCandidate candidate) {
  const std::scoped_lock lock(mutex_);
  candidates_.push_back(std::move(candidate));
}

std::optional<SeedCandidate> SeedSelector::take(const Sequence& start) {
  const std::scoped_lock lock(mutex_);
  const auto rank = [&](const SeedCandidate& candidate) {
    const bool is_begun = !candidate.purpose || !candidate.screen_trace.screens.empty();
    return std::tuple(candidate.start && candidate.start != start,
                      is_begun ? 0 : 1 + tries_[candidate.purpose->subject],
                      candidate.screen_trace.events.size());
  };
  const auto next = std::ranges::min_element(candidates_, {}, rank);
  if (next == candidates_.end() || (next->start && next->start != start)) return std::nullopt;
  if (next->purpose && next->screen_trace.screens.empty()) ++tries_[next->purpose->subject];
  SeedCandidate candidate = std::move(*next);
  candidates_.erase(next);
  candidate.start = start;
  return candidate;
}

void SeedSelector::note_failure(SeedCandidate candidate) {
  const std::scoped_lock lock(mutex_);
  if (candidate.longer.empty()) {
    Claim& claim = claims_[candidate.purpose.value().kind];
    claim.details.erase(candidate.purpose.value().detail);
    ++claim.failures;
  } else {
    candidates_.push_back({candidate.start, {std::move(candidate.longer)}, candidate.purpose});
  }
}

std::vector<SeedCandidate> SeedSelector::candidates_to_resume() {
  const std::scoped_lock lock(mutex_);
  std::vector<SeedCandidate> all;
  for (const SeedCandidate& each : candidates_) {
    if (each.purpose)
      all.push_back({{}, {each.screen_trace.events}, each.purpose, each.longer, each.was_a_seed});
  }
  return all;
}

std::size_t SeedSelector::kinds() {
  const std::scoped_lock lock(mutex_);
  return claims_.size();
}

VolatileViews SeedSelector::volatile_views() {
  const std::scoped_lock lock(mutex_);
  return volatile_views_;
}

void SeedSelector::note_volatile_views(const VolatileViews& roles) {
  const std::scoped_lock lock(mutex_);
  volatile_views_.insert(roles.begin(), roles.end());
}

}  // namespace capuchin
