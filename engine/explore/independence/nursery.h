#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "explore/independence/pairs.h"
#include "explore/knowledge.h"
#include "oracle/effect_oracle.h"

namespace capuchin {

// A seed that has been run twice.
struct Seed {
  Sequence start;  // what every episode has done before it
  EffectOracle oracle;
  bool is_users = false;
};

struct Mutant {
  std::shared_ptr<const Seed> seed;
  std::size_t position = 0;
  std::vector<Event> insertion;
  std::vector<Fingerprint> effects;  // that are at stake
};

// Gives out the mutants of all seeds, those with untried pairs first. Thread-safe.
class Nursery {
 public:
  explicit Nursery(Knowledge& knowledge) : knowledge_(knowledge) {}

  // Past the bound, the seed with the least that is its own makes room.
  void add(const std::shared_ptr<const Seed>& seed);

  // One whose seed begins with `start`.
  std::optional<Mutant> take(const Sequence& start, Random& random);

  // Its event `failed` of the insertion could not be given, and so it is for all that begin alike.
  void note_failure(const Mutant& mutant, std::size_t failed);
  void note_finished(const Mutant& mutant);

  MutantTally tally();

 private:
  struct Pile {
    std::shared_ptr<const Seed> seed;
    std::size_t position = 0;
    std::vector<Fingerprint> effects;
    std::optional<std::vector<Pairs::Insertion>> left;  // made when first needed
  };

  void keep_bound();

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::deque<Pile> piles_;
  Pairs pairs_;
  MutantTally tally_;
};

}  // namespace capuchin
