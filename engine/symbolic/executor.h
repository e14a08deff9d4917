#pragma once

#include <functional>
#include <span>

#include "symbolic/library.h"
#include "symbolic/solver/solver.h"

namespace capuchin::symbolic {

struct Bounds {
  std::size_t steps = 60'000;  // instructions, for all paths together
  std::size_t steps_per_path = 5000;
  int depth = 8;  // of calls
};

struct Invocation {
  Method method;
  std::vector<Value> arguments;  // the receiver first; the missing ones are unknown
};

// Makes the calls one after the other from `start`, and shows each path to `on_end` as it ends.
// Returns the steps taken.
//
// It looks for each outcome of each branch, not for each combination of them. A branch on what is
// unknown goes either way. Exceptions end a path, even where the app would catch them.
std::size_t execute(Path start, std::span<const Invocation> calls, Program& program,
                    Library& library, Solver& solver, const Bounds& bounds,
                    const std::function<void(const Path&)>& on_end);

}  // namespace capuchin::symbolic
