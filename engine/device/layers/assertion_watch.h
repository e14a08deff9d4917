#pragma once

#include <set>

#include "device/device.h"
#include "screen/rules.h"

namespace capuchin {

// The message of the finding that its breach gives.
std::string claim_of(const Assertion& assertion);

// Checks one assertion from a fresh install onwards. In doubt, it holds.
class AssertionWatch {
 public:
  explicit AssertionWatch(const Assertion& assertion) : assertion_(&assertion) {}

  // Marks `seen` as doubted, or as crashed. `event` led to it, unless that was the install.
  void check(const Event& event, Observation& seen);

 private:
  bool holds_on(const Screen& screen);

  const Assertion* assertion_;
  std::set<Fingerprint> containers_;  // that the view was last seen in
  bool doubted_ = false;
};

}  // namespace capuchin
