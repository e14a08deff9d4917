#pragma once

#include <optional>

#include "model/crash.h"
#include "oracle/course.h"
#include "oracle/tree_edit.h"

namespace capuchin {

// The views that differ between two runs of the same steps. Empty if the runs part ways.
std::optional<Restless> restless_between(const std::vector<Screen>& first,
                                         const std::vector<Screen>& second);

// Tells whether the effects of a seed's steps are still there when other steps are inserted.
class EffectOracle {
 public:
  // A mutant's events from `position` on are inserted, `count` in all.
  struct Insertion {
    std::size_t position = 0;
    std::size_t count = 0;
  };

  struct Violation {
    Crash crash;
    std::size_t length = 0;  // of the mutant, up to the screen that shows it
  };

  // Between two similar screens of the seed.
  struct Span {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<Effect> effects;
  };

  EffectOracle(Course seed, Restless restless);

  const Course& seed() const { return seed_; }

  // By their ends, and the shortest first.
  const std::vector<Span>& spans() const { return spans_; }

  // How many of the seed's steps it takes to have seen all its effects.
  std::size_t telling_length() const { return spans_.empty() ? 0 : spans_.back().to; }

  // The paper's text rule: a similar layout, with at least half of its texts.
  bool is_back(std::size_t position, const Screen& screen) const;

  // The first. The mutant may have ended early.
  std::optional<Violation> judge(const Course& mutant, Insertion insertion) const;

 private:
  class Case;

  Course seed_;
  Restless restless_;
  std::vector<Layout> layouts_;
  std::vector<Span> spans_;
};

}  // namespace capuchin
