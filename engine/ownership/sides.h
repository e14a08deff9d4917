#pragma once

#include <string>
#include <vector>

#include "ownership/code_graph.h"

namespace capuchin::ownership {

// Whether each node of the graph is the app's. `packages` are those that it has kept the names of.
std::vector<bool> choose_sides(const CodeGraph& graph, const std::vector<dex::ClassDef>& classes,
                               const std::vector<std::string>& packages);

}  // namespace capuchin::ownership
