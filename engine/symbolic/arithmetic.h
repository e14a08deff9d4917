#pragma once

#include <optional>

#include "symbolic/path.h"

namespace capuchin::symbolic {

// The result of an instruction that computes, converts or compares numbers.
Value computed(const dex::Instruction& instruction, const std::vector<Value>& registers);

// When an `if` jumps. Empty if that depends on what is unknown.
std::optional<Expr> condition_of(const dex::Instruction& instruction,
                                 const std::vector<Value>& registers);

}  // namespace capuchin::symbolic
