#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "explore/episode.h"
#include "explore/stakes.h"
#include "oracle/loss_oracle.h"

namespace capuchin {

// Rotates the phone, leaves the app and so on, wherever there is something new to lose, and reports
// what is lost. It remembers what has met which disturbance, in whatever walk. Thread-safe.
class Disturber {
 public:
  // `oracle` has seen the screens before. What is checked is settled in `stakes`.
  void check(Episode& episode, LossOracle& oracle, std::optional<Stakes>& stakes);

  bool has_begun() const { return has_begun_; }

 private:
  bool claim(std::size_t disturbance, const std::set<Fingerprint>& stakes);

  std::atomic<bool> has_begun_ = false;
  std::mutex mutex_;
  std::set<Fingerprint> checked_;  // each stake with each disturbance
};

}  // namespace capuchin
