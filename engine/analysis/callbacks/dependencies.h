#pragma once

#include <span>

#include "analysis/callbacks/discovery.h"
#include "model/code/callback_map.h"

namespace capuchin::analysis {

// The app's fields that one callback writes and another reads, be it through the methods that they
// call; but for those that a constructor or the start of a life cycle gives a value.
std::vector<Dependency> find_dependencies(std::span<const FoundCallback> callbacks,
                                          const symbolic::Program& program, const OwnCode& own);

}  // namespace capuchin::analysis
