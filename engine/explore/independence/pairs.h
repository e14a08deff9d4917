#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "oracle/effect_oracle.h"

namespace capuchin {

// Keys for the seed's effects that an insertion at `position` could spoil. Like steps with like
// effects have the same key in every seed.
std::vector<Fingerprint> effects_at_stake(const EffectOracle& oracle, std::size_t position);

// Most bugs need one inserted step and one effect, whatever else happens. So this counts how often
// each such pair has been tried.
class Pairs {
 public:
  using Insertion = std::vector<Event>;

  struct Pick {
    std::size_t index = 0;
    double worth = 0;
  };

  // The one whose best step is the newest to those effects, for its length.
  Pick best_of(std::span<const Insertion> insertions, std::span<const Fingerprint> effects) const;

  // Counts so much of a try.
  void note(const Insertion& insertion, std::span<const Fingerprint> effects, double share = 1);

 private:
  std::unordered_map<Fingerprint, double> tries_;
};

}  // namespace capuchin
