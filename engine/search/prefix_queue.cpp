#include "search/prefix_queue.h"

#include <algorithm>
#include <utility>

namespace capuchin {

void PrefixQueue::add(Trace prefix) {
  const std::scoped_lock lock(mutex_);
  const auto is_the_same = [&](const Item& item) {
    return item.prefix.sequence == prefix.sequence;
  };
  if (waiting_.size() < capacity_ && std::ranges::none_of(waiting_, is_the_same))
    waiting_.push_back({.prefix = std::move(prefix)});
}

void PrefixQueue::add_once(Fingerprint key, const Trace& prefix) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(waiting_, key, &Item::key); found != waiting_.end()) {
    if (prefix.sequence.cost() < found->prefix.sequence.cost()) *found = {key, prefix};
  } else if (waiting_.size() < capacity_ && known_.insert(key).second) {
    waiting_.push_back({key, prefix});
  }
}

void PrefixQueue::close(const std::set<Fingerprint>& keys) {
  const std::scoped_lock lock(mutex_);
  known_.insert(keys.begin(), keys.end());
  std::erase_if(waiting_, [&](const Item& item) { return keys.contains(item.key); });
}

std::optional<PrefixQueue::Item> PrefixQueue::take(const Sequence& start,
                                                   std::size_t least_length) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(waiting_, [&](const Item& item) {
    const Sequence& steps = item.prefix.sequence;
    return steps.starts_like(start) && steps.events.size() >= least_length;
  });
  if (found == waiting_.end()) return std::nullopt;
  Item item = std::move(*found);
  waiting_.erase(found);
  return item;
}

void PrefixQueue::retry(Item item) {
  if (std::exchange(item.was_missed, true)) return;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(item));
}

bool PrefixQueue::empty() {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty();
}

}  // namespace capuchin
