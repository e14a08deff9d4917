#pragma once

#include <deque>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>

#include "model/statistics.h"
#include "oracles/logic/effect_checker.h"
#include "strategies/independence/pairs.h"
#include "strategies/independence/seed_selector.h"

namespace capuchin {

// A seed that has been run twice.
struct Seed {
  Sequence start;  // what every episode has done before it
  EffectChecker checker;
  std::optional<EffectSignature> purpose;  // the user's have none

  bool is_users() const { return !purpose; }
};

struct Mutant {
  std::shared_ptr<const Seed> seed;
  std::size_t position = 0;
  Insertion insertion;
  std::vector<Fingerprint> effects;  // that the insertion could spoil
};

// Gives out the mutants of all seeds, those with untried pairs first. Thread-safe.
class MutantScheduler {
 public:
  MutantScheduler(Transitions& transitions, const Bounds& bounds)
      : transitions_(transitions), bounds_(bounds) {}

  // Past the bound, the seed with the least that is its own makes room.
  void add(const std::shared_ptr<const Seed>& seed, bool is_new);

  // One that begins with `start`; the fewer walks have gone on from it, the likelier. May be null.
  std::shared_ptr<const Seed> any(const Sequence& start, Random& random);

  // One whose seed begins with `start`.
  std::optional<Mutant> take(const Sequence& start, Random& random);

  // Its event `failed` of the insertion could not be given, and so it is for all that begin alike.
  void note_failure(const Mutant& mutant, std::size_t failed);
  // Its insertion has not led back, or a later step could not be taken.
  void note_derailed(const Mutant& mutant);
  void note_finished(const Mutant& mutant);

  Statistics::Counts counts();
  // The seeds but for the user's, as a resumed run must take them again to know their screens.
  std::vector<SeedCandidate> seeds_to_resume();

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, pairs_);
  }

 private:
  struct MutationPoint {
    std::shared_ptr<const Seed> seed;
    std::size_t position = 0;
    std::vector<Fingerprint> effects;
    std::optional<std::vector<Insertion>> left;              // made when first needed
    double score = std::numeric_limits<double>::infinity();  // when it was last looked at
  };

  void keep_bound();
  bool is_a_sure_look(const Insertion& insertion) const;
  Pairs::Pick best_in(const MutationPoint& point, const Insertion& so_far) const;
  Mutant mutant_from(MutationPoint& point, Pairs::Pick pick);

  Transitions& transitions_;
  Bounds bounds_;
  std::mutex mutex_;
  std::deque<MutationPoint> points_;
  std::vector<std::pair<std::shared_ptr<const Seed>, double>> walks_;  // from each seed
  Pairs pairs_;
  // A mutant has finished if its insertion led back, and all its steps could be taken. It is
  // skipped if it begins like one that could not be taken.
  Statistics::Counts counts_{{"seeds", 0}, {"started", 0}, {"finished", 0}, {"skipped", 0}};
};

}  // namespace capuchin
