#pragma once

#include <vector>

#include "base/random.h"
#include "explore/knowledge.h"
#include "oracle/course.h"

namespace capuchin {

using Insertion = Transitions::Edges;

// The paper's Search_traces: ways through the model that start at a view which is independent
// before the seed's event `position`, and lead back to that screen. Before them come the seed's own
// steps, taken with another item.
std::vector<Insertion> insertions_at(const Course& seed, std::size_t position, Transitions& model,
                                     const Bounds& bounds, Random& random);

// It opens one screen after another and goes Back, so another may follow it in the same mutant.
bool is_a_look(const Insertion& insertion);

}  // namespace capuchin
