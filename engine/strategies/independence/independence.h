#pragma once

#include <atomic>

#include "search/strategy.h"
#include "strategies/independence/miner.h"
#include "strategies/independence/mutant_scheduler.h"
#include "strategies/independence/seed_selector.h"

namespace capuchin {

// Inserts steps on independent views into seeds, and looks whether the seeds' effects stay.
class Independence : public Strategy {
 public:
  explicit Independence(const StrategyContext& context);

  void explore(Episode& episode, Random& random) override;
  std::unique_ptr<WalkObserver> observe_walk() override;
  std::optional<Statistics> statistics() override { return Statistics{mutant_scheduler_.counts()}; }
  std::string save() override;
  void restore(std::string_view saved) override;

 private:
  struct Saved;

  void walk(Episode& episode, Random& random);
  void try_out(SeedCandidate candidate, Episode& episode);
  void run(const Mutant& mutant, Episode& episode);

  SharedState& shared_;
  Transitions transitions_;
  Miner miner_;
  SeedSelector seed_selector_;
  MutantScheduler mutant_scheduler_;
  std::atomic<std::size_t> episodes_ = 0;
};

}  // namespace capuchin
