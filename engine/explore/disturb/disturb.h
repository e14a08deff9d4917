#pragma once

#include "explore/strategy.h"

namespace capuchin {

// Explores as `guided` does, and has the `Disturber` check each screen. Beside other strategies, it
// first goes to the dialogs and forms that they have come to.
class Disturb : public Strategy {
 public:
  explicit Disturb(Knowledge& knowledge);

  std::string_view name() const override { return "disturb"; }
  void explore(Episode& episode, Random& random) override;

 private:
  bool visit_a_stake(Episode& episode);

  Knowledge& knowledge_;
};

}  // namespace capuchin
