#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "strategies/independence/effect_signature.h"

namespace capuchin {

// Follows a walk, and forgets each detour that has come back to the very same screen. What is left
// is a short seed for the latest effect.
class WalkHistory {
 public:
  WalkHistory(const Screen& first, VolatileViews volatile_views);

  // The events of one action have led to `screen`. Returns their effect on the last screen like it.
  std::optional<EffectSignature> add(std::span<const Event> events, const Screen& screen);

  const std::vector<Event>& events() const { return revisit_.empty() ? events_ : revisit_; }

  // Also without the detours that have come back to the same structure.
  std::vector<Event> shortcut() const;

 private:
  struct Stop {
    std::size_t length = 0;  // of the events that lead here
    Layout layout;
    Fingerprint structure = 0;
  };

  struct Visit {
    Layout layout;
    std::vector<Event> way;
    std::size_t walked = 0;
  };

  std::optional<EffectSignature> effect_on_the_way();
  std::optional<EffectSignature> effect_since_last_visit();
  void forget_detour();
  // Whether the walk has since gone back to where that page was opened from.
  bool has_left(std::size_t stop) const;

  VolatileViews volatile_views_;
  std::vector<Event> events_;
  std::vector<Stop> stops_;
  std::size_t effect_start_ = 0;         // among the stops
  std::vector<Event> walked_;            // with all detours
  std::map<Fingerprint, Visit> visits_;  // by the page, and what has opened it
  std::vector<Event> revisit_;           // the way to the latest effect, if it needs its detours
};

}  // namespace capuchin
