#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "base/random.h"
#include "explore/screen_state.h"

namespace capuchin {

// Genie's choice of actions, for mining the model and for seeds: by weights that favour what is
// seldom taken and leads to much, and at random once that finds nothing new. Thread-safe.
class Miner {
 public:
  // An index among the state's actions.
  std::size_t choose(const ScreenState& state, Random& random);

  void note(const ScreenState& state, std::size_t taken, const ScreenState& next);

 private:
  struct Record {
    double weight = 100;
    double times = 1;
    std::vector<Fingerprint> opened;  // the actions that were first seen behind it
  };

  std::size_t heaviest(const ScreenState& state, Random& random);

  std::mutex mutex_;
  std::map<Fingerprint, Record> records_;
  std::map<Fingerprint, double> family_times_;
  std::size_t barren_steps_ = 0;
};

}  // namespace capuchin
