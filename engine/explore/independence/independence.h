#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "explore/independence/miner.h"
#include "explore/independence/nursery.h"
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
  // A seed that has yet to be run, or to be run again.
  struct Draft {
    std::optional<Sequence> start;  // the user's fit any
    Course course;
    bool is_users = false;
  };

  void walk(Episode& episode, Random& random, std::size_t steps);
  void invent_seed(Episode& episode, Random& random);
  std::optional<Draft> take_draft(const Sequence& start);
  void try_out(Draft draft, Episode& episode);
  void run(const Mutant& mutant, Episode& episode);

  Knowledge& knowledge_;
  Miner miner_;
  Nursery nursery_;
  std::atomic<std::size_t> episodes_ = 0;
  std::mutex mutex_;
  std::deque<Draft> drafts_;
};

}  // namespace capuchin
