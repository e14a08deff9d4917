#pragma once

#include <vector>

#include "base/random.h"
#include "oracles/views/screen_trace.h"
#include "strategies/independence/transitions.h"

namespace capuchin {

// The defaults are Genie's, but for the number of seeds.
struct Bounds {
  std::size_t seeds = 100;  // that have mutants left
  std::size_t seed_length = 15;
  std::size_t mutants = 300;  // for one place in a seed
  std::size_t insertion_length = 8;
};

using Insertion = Transitions::Edges;

// The paper's Search_traces: ways through the model that start at a view which is independent
// before the seed's event `position`, and lead back to that screen. Before them come the seed's own
// steps, taken with another item.
std::vector<Insertion> insertions_at(const ScreenTrace& seed, std::size_t position,
                                     Transitions& model, const Bounds& bounds, Random& random);

// It opens one screen after another and goes Back, so another may follow it in the same mutant.
bool is_a_look(const Insertion& insertion);

}  // namespace capuchin
