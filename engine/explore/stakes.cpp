#include "explore/stakes.h"

#include <algorithm>
#include <utility>

namespace capuchin {
namespace {

constexpr std::size_t max_waiting = 200;

}  // namespace

void Stakes::note(const std::set<Fingerprint>& keys, const Trace& way) {
  if (keys.empty() || way.sequence.is_forced()) return;
  const std::scoped_lock lock(mutex_);
  for (const Fingerprint key : keys) {
    if (const auto found = std::ranges::find(waiting_, key, &Stake::key); found != waiting_.end()) {
      if (way.sequence.cost() < found->way.sequence.cost()) *found = {key, way};
    } else if (waiting_.size() < max_waiting && known_.insert(key).second) {
      waiting_.push_back({key, way});
    }
  }
}

void Stakes::settle(const std::set<Fingerprint>& keys) {
  const std::scoped_lock lock(mutex_);
  known_.insert(keys.begin(), keys.end());
  std::erase_if(waiting_, [&](const Stake& each) { return keys.contains(each.key); });
}

std::optional<Stakes::Stake> Stakes::take(const Sequence& start) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      waiting_, [&](const Stake& each) { return each.way.sequence.starts_like(start); });
  if (found == waiting_.end()) return std::nullopt;
  Stake stake = std::move(*found);
  waiting_.erase(found);
  return stake;
}

void Stakes::put_back(Stake stake) {
  if (std::exchange(stake.was_missed, true)) return;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(stake));
}

}  // namespace capuchin
