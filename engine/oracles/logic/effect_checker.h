#pragma once

#include <optional>

#include "oracles/logic/tree_edit.h"
#include "oracles/oracle.h"
#include "oracles/views/screen_trace.h"

namespace capuchin {

// The views that differ between two runs of the same steps. Empty if the runs part ways.
std::optional<VolatileViews> volatile_views_between(const std::vector<Screen>& first,
                                                    const std::vector<Screen>& second);

// Tells whether the effects of a seed's steps are still there when other steps are inserted.
class EffectChecker {
 public:
  // Between two similar screens of the seed.
  struct Span {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<Effect> effects;
  };

  EffectChecker(ScreenTrace seed, VolatileViews volatile_views);

  const ScreenTrace& seed() const { return seed_; }

  // By their ends, and the shortest first.
  const std::vector<Span>& spans() const { return spans_; }

  // How many of the seed's steps it takes to have seen all its effects.
  std::size_t telling_length() const { return spans_.empty() ? 0 : spans_.back().to; }

  // The paper's text rule: a similar layout, with at least half of its texts.
  bool is_back(std::size_t position, const Screen& screen) const;

  // The first. The mutant may have ended early.
  std::optional<Mismatch> check(const ScreenTrace& mutant, InsertedRange insertion) const;

 private:
  class Case;

  ScreenTrace seed_;
  VolatileViews volatile_views_;
  std::vector<Layout> layouts_;
  std::vector<Span> spans_;
};

}  // namespace capuchin
