#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "oracles/logic/effect_checker.h"
#include "strategies/independence/insertions.h"

namespace capuchin {

// Keys for the effects that an insertion at `position` could spoil: the seed's last, or `all`.
std::vector<Fingerprint> effects_at_risk(const EffectChecker& checker, std::size_t position,
                                         bool all);

// Most bugs need one inserted step, or two in a row, and one effect, whatever else happens. So this
// counts how often each such pair has been tried, and how often a step has let its mutant finish.
class Pairs {
 public:
  struct Pick {
    std::size_t index = 0;
    double score = 0;
  };

  // Of those that `suit`, the one that is likely to try the most that is new, for the length of its
  // mutant.
  Pick best_of(std::span<const Insertion> insertions, std::span<const Fingerprint> effects,
               std::size_t seed_length, const std::function<bool(const Insertion&)>& suits) const;

  // Counts so much of a try.
  void note(const Insertion& insertion, std::span<const Fingerprint> effects, double share);

  void note_outcome(std::span<const Insertion::value_type> steps, bool finished);
  double chance_of(const Insertion& insertion) const;

  void fields(auto& list) {
    list(1, tries_);
    list(2, odds_);
  }

 private:
  struct Odds {
    double finished = 2;
    double failed = 0.25;

    void fields(auto& list) {
      list(1, finished);
      list(2, failed);
    }
  };

  std::unordered_map<Fingerprint, double> tries_;
  std::unordered_map<Fingerprint, Odds> odds_;
};

}  // namespace capuchin
