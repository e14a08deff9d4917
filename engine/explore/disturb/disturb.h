#pragma once

#include <mutex>
#include <set>

#include "explore/strategy.h"
#include "oracle/loss_oracle.h"

namespace capuchin {

// Explores as `guided` does. Wherever there is something new to lose, it rotates the phone, leaves
// the app and so on, and looks whether that is still there. Beside other strategies, it first goes
// to the dialogs and forms that they have come to.
class Disturb : public Strategy {
 public:
  explicit Disturb(Knowledge& knowledge);

  std::string_view name() const override { return "disturb"; }
  void explore(Episode& episode, Random& random) override;

 private:
  bool visit_a_stake(Episode& episode);
  void check(Episode& episode, LossOracle& oracle, bool is_brief = false);
  bool claim(std::size_t disturbance, const std::set<Fingerprint>& stakes);

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::set<Fingerprint> checked_;  // each stake with each disturbance
};

}  // namespace capuchin
