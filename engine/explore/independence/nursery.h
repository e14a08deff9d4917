#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "explore/knowledge.h"
#include "oracle/effect_oracle.h"

namespace capuchin {

// A seed that has been run twice.
struct Seed {
  Sequence start;  // what every episode has done before it
  EffectOracle oracle;
};

struct Mutant {
  std::shared_ptr<const Seed> seed;
  std::size_t position = 0;
  std::vector<Event> insertion;
};

// Gives out the mutants of all seeds, one place after the other. Thread-safe.
class Nursery {
 public:
  explicit Nursery(Knowledge& knowledge) : knowledge_(knowledge) {}

  void add(const std::shared_ptr<const Seed>& seed);

  // One whose seed begins with `start`.
  std::optional<Mutant> take(const Sequence& start, Random& random);

  // Its event `failed` of the insertion could not be given, and so it is for all that begin alike.
  void note_failure(const Mutant& mutant, std::size_t failed);
  void note_finished();

  std::size_t open_seeds();
  MutantTally tally();

 private:
  struct Pile {
    std::shared_ptr<const Seed> seed;
    std::size_t position = 0;
    std::optional<std::vector<std::vector<Event>>> left;  // the next last; made when first needed
  };

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::deque<Pile> piles_;
  MutantTally tally_;
};

}  // namespace capuchin
