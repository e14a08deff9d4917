#pragma once

#include <algorithm>
#include <deque>

#include "base/fingerprint.h"

namespace capuchin {

// Delm's Algorithm 1: a loop is a full queue of states in which one recurs too often. As there,
// that is in over a quarter of its places.
class LoopDetector {
 public:
  explicit LoopDetector(std::size_t queue_size) : queue_size_(queue_size) {}

  bool is_looping_after(Fingerprint state) {
    queue_.push_back(state);
    if (queue_.size() <= queue_size_) return false;
    queue_.pop_front();
    return static_cast<std::size_t>(std::ranges::count(queue_, state)) > queue_size_ / 4;
  }

 private:
  std::size_t queue_size_;
  std::deque<Fingerprint> queue_;
};

}  // namespace capuchin
