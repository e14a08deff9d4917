#pragma once

#include <vector>

#include "base/random.h"
#include "explore/knowledge.h"
#include "oracle/course.h"

namespace capuchin {

// The paper's Search_traces: ways through the model that start at a view which is independent
// before the seed's event `position`, and lead back to that screen. The shortest come first.
std::vector<std::vector<Event>> insertions_at(const Course& seed, std::size_t position,
                                              Transitions& model, const Bounds& bounds,
                                              Random& random);

}  // namespace capuchin
