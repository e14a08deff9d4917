#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

#include "model/sequence.h"

namespace capuchin {

// Steps that one strategy thinks worth taking, and leaves to another. Thread-safe.
class Leads {
 public:
  void add(Sequence sequence) {
    constexpr std::size_t max_waiting = 200;
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() < max_waiting && std::ranges::count(waiting_, sequence) == 0)
      waiting_.push_back(std::move(sequence));
  }

  // What the oldest that begins with `start` goes on with. Empty if there is none.
  std::vector<Event> take(const Sequence& start) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(waiting_, [&](const Sequence& each) {
      return each.starts_like(start) && each.events.size() > start.events.size();
    });
    if (found == waiting_.end()) return {};
    std::vector<Event> rest(found->events.begin() + std::ssize(start.events), found->events.end());
    waiting_.erase(found);
    return rest;
  }

 private:
  std::mutex mutex_;
  std::deque<Sequence> waiting_;
};

}  // namespace capuchin
