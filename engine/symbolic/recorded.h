#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "model/code/path_trace.h"
#include "symbolic/expr.h"

namespace capuchin::symbolic {

// Empty for an input that is to stay as it was.
using InputMeaning = std::function<std::optional<Expr>(std::string_view kind, std::int32_t event,
                                                       std::int32_t frame)>;

// One for each of the terms. A term becomes its constant value if its operation has no model here,
// or if the model, for those `inputs`, computes something else than the app did.
std::vector<Expr> expressions_of(const PathTrace& path_trace, const InputMeaning& meaning,
                                 const Assignment& inputs);

}  // namespace capuchin::symbolic
