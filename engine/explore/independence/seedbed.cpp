#include "explore/independence/seedbed.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "explore/transitions.h"

namespace capuchin {
namespace {

constexpr std::size_t failures_per_round = 3;

}  // namespace

void Seedbed::offer(const Sequence& start, const Trail& trail, Gist gist, std::size_t round) {
  Draft draft{start, {trail.shortcut()}, gist, trail.events()};
  if (draft.course.events.size() > seed_length_) return;
  if (draft.longer.size() > seed_length_ || draft.longer == draft.course.events)
    draft.longer.clear();
  const std::scoped_lock lock(mutex_);
  Claim& claim = claims_[gist.kind];
  if (claim.details.size() > round || claim.failures >= failures_per_round * (round + 1) ||
      !claim.details.insert(gist.detail).second)
    return;
  Fingerprint moves = 0;
  for (const Event& event : draft.course.events) moves = mixed(moves, move_of(event));
  if (!claim.shortcuts.insert(moves).second && !draft.longer.empty())
    draft.course.events = std::exchange(draft.longer, {});
  drafts_.push_back(std::move(draft));
}

void Seedbed::put(Draft draft) {
  const std::scoped_lock lock(mutex_);
  drafts_.push_back(std::move(draft));
}

std::optional<Draft> Seedbed::take(const Sequence& start) {
  const std::scoped_lock lock(mutex_);
  const auto rank = [&](const Draft& draft) {
    const bool is_begun = !draft.purpose || !draft.course.screens.empty();
    return std::tuple(draft.start && draft.start != start,
                      is_begun ? 0 : 1 + tries_[draft.purpose->subject],
                      draft.course.events.size());
  };
  const auto next = std::ranges::min_element(drafts_, {}, rank);
  if (next == drafts_.end() || (next->start && next->start != start)) return std::nullopt;
  if (next->purpose && next->course.screens.empty()) ++tries_[next->purpose->subject];
  Draft draft = std::move(*next);
  drafts_.erase(next);
  draft.start = start;
  return draft;
}

void Seedbed::note_failure(Draft draft) {
  const std::scoped_lock lock(mutex_);
  if (draft.longer.empty()) {
    Claim& claim = claims_[draft.purpose.value().kind];
    claim.details.erase(draft.purpose.value().detail);
    ++claim.failures;
  } else {
    drafts_.push_back({draft.start, {std::move(draft.longer)}, draft.purpose});
  }
}

std::size_t Seedbed::kinds() {
  const std::scoped_lock lock(mutex_);
  return claims_.size();
}

Restless Seedbed::restless() {
  const std::scoped_lock lock(mutex_);
  return restless_;
}

void Seedbed::note_restless(const Restless& roles) {
  const std::scoped_lock lock(mutex_);
  restless_.insert(roles.begin(), roles.end());
}

}  // namespace capuchin
