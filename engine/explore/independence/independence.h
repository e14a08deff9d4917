#pragma once

#include <atomic>

#include "explore/independence/miner.h"
#include "explore/independence/nursery.h"
#include "explore/independence/seedbed.h"
#include "explore/strategy.h"

namespace capuchin {

// Inserts steps on independent views into seeds, and looks whether the seeds' effects stay.
class Independence : public Strategy {
 public:
  explicit Independence(Knowledge& knowledge);

  std::string_view name() const override { return "independence"; }
  void explore(Episode& episode, Random& random) override;
  void sum_up() override { knowledge_.mutants = nursery_.tally(); }

 private:
  void walk(Episode& episode, Random& random);
  void try_out(Draft draft, Episode& episode);
  void run(const Mutant& mutant, Episode& episode);

  Knowledge& knowledge_;
  Miner miner_;
  Seedbed seedbed_;
  Nursery nursery_;
  std::atomic<std::size_t> episodes_ = 0;
};

}  // namespace capuchin
