#pragma once

#include <functional>

#include "execute/replay.h"

namespace capuchin {

// Tells what a bug owes to made-up answers. `shown` is a replay that has shown it, and `run` takes
// other steps.
Reliance reliance_of(const Replay& shown, const Signature& signature,
                     const std::function<Replay(const Sequence&)>& run);

// For a bug that needs made-up answers, when no other steps can be tried.
Reliance reliance_by_kind(const Violation& violation);

}  // namespace capuchin
