#pragma once

#include "search/strategy.h"

namespace capuchin {

// The baseline: blind events in the mix of Android's Monkey.
class Monkey : public Strategy {
 public:
  explicit Monkey(const StrategyContext& /*context*/) {}

  void explore(Episode& episode, Random& random) override;
};

// It depends on nothing but the screen's size.
Event monkey_event(const Screen& screen, Random& random);

}  // namespace capuchin
