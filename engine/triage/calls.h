#pragma once

#include <functional>

#include "execute/replay.h"
#include "model/finding.h"

namespace capuchin {

// What became of a crash that direct calls led to.
struct CallReview {
  Trace steps;  // if they have no call left, they show the crash by faithful events
  Verdict verdict = Verdict::unlikely;
  std::optional<std::size_t> culprit;
  bool minimized = false;
};

// Takes the steps from a fresh install, skipping those that cannot be taken.
using Trial = std::function<Replay(const Sequence&)>;

// Drops the calls that the crash `id` does not need, and tries the events behind the others.
CallReview review_calls(const Trace& found, const std::string& id, const Trial& trial,
                        const std::function<bool()>& exhausted);

}  // namespace capuchin
