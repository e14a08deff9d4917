#pragma once

#include "explore/strategy.h"

namespace capuchin {

// The baseline: blind events in the mix of Android's Monkey.
class Monkey : public Strategy {
 public:
  std::string_view name() const override { return "monkey"; }
  void explore(Episode& episode, Random& random) override;
};

// It depends on nothing but the screen's size.
Event monkey_event(const Screen& screen, Random& random);

}  // namespace capuchin
