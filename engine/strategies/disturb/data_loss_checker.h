#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "oracles/data_loss/loss_detector.h"
#include "search/episode.h"
#include "search/prefix_queue.h"

namespace capuchin {

// Rotates the phone, leaves the app and so on, wherever there is something new to lose, and reports
// what is lost. It remembers what has met which interruption, in whatever walk. Thread-safe.
class DataLossChecker {
 public:
  // `detector` has seen the screens before. What is checked is closed in `unchecked`.
  void check(Episode& episode, LossDetector& detector, PrefixQueue& unchecked);

  bool has_begun() const { return has_begun_; }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, checked_);
  }

 private:
  bool claim(std::size_t interruption, const std::set<Fingerprint>& keys);

  std::atomic<bool> has_begun_ = false;
  std::mutex mutex_;
  std::set<Fingerprint> checked_;  // each losable key with each interruption
};

}  // namespace capuchin
