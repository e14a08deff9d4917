#pragma once

#include <deque>
#include <limits>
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
  Insertion insertion;
  std::vector<Fingerprint> effects;  // that are at stake
};

// Gives out the mutants of all seeds, those with untried pairs first. Thread-safe.
class Nursery {
 public:
  explicit Nursery(Knowledge& knowledge) : knowledge_(knowledge) {}

  // Past the bound, the seed with the least that is its own makes room.
  void add(const std::shared_ptr<const Seed>& seed);

  // One that begins with `start`; the fewer walks have gone on from it, the likelier. May be null.
  std::shared_ptr<const Seed> any(const Sequence& start, Random& random);

  // One whose seed begins with `start`.
  std::optional<Mutant> take(const Sequence& start, Random& random);

  // Its event `failed` of the insertion could not be given, and so it is for all that begin alike.
  void note_failure(const Mutant& mutant, std::size_t failed);
  // Its insertion has not led back, or a later step could not be taken.
  void note_derailed(const Mutant& mutant);
  void note_finished(const Mutant& mutant);

  MutantTally tally();

 private:
  struct Pile {
    std::shared_ptr<const Seed> seed;
    std::size_t position = 0;
    std::vector<Fingerprint> effects;
    std::optional<std::vector<Insertion>> left;              // made when first needed
    double worth = std::numeric_limits<double>::infinity();  // when it was last looked at
  };

  void keep_bound();
  bool is_a_sure_look(const Insertion& insertion) const;
  Pairs::Pick best_in(const Pile& pile, const Insertion& so_far) const;
  Mutant mutant_from(Pile& pile, Pairs::Pick pick);

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::deque<Pile> piles_;
  std::vector<std::pair<std::shared_ptr<const Seed>, double>> walks_;  // from each seed
  Pairs pairs_;
  MutantTally tally_;
};

}  // namespace capuchin
