#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "base/random.h"
#include "screen/screen_state.h"

namespace capuchin {

// Genie's choice of actions, for mining the model and for seeds: by weights that favour what is
// seldom taken and leads to much, and at random once that finds nothing new. Thread-safe.
class Miner {
 public:
  // An index among the state's actions.
  std::size_t choose(const ScreenState& state, Random& random);

  void note(const ScreenState& state, std::size_t taken, const ScreenState& next);

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, records_);
    list(2, family_times_);
    list(3, unproductive_steps_);
  }

 private:
  struct Stats {
    double weight = 100;
    double times = 1;
    std::vector<Fingerprint> opened;  // the actions that were first seen behind it

    void fields(auto& list) {
      list(1, weight);
      list(2, times);
      list(3, opened);
    }
  };

  std::size_t heaviest(const ScreenState& state, Random& random);

  std::mutex mutex_;
  std::map<Fingerprint, Stats> records_;
  std::map<Fingerprint, double> family_times_;
  std::size_t unproductive_steps_ = 0;
};

}  // namespace capuchin
