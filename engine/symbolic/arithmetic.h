#pragma once

#include <optional>

#include "symbolic/path.h"

namespace capuchin::symbolic {

// An int as a byte, a char or a short: the type is B, C or S.
Expr narrowed(const Expr& value, char type);

// -1, 0 or 1.
Expr three_way(const Expr& first, const Expr& second, bool nan_is_less);

// The result of an instruction that computes, converts or compares numbers.
Value computed(const dex::Instruction& instruction, const std::vector<Value>& registers);

// When an `if` jumps. Empty if that depends on what is unknown.
std::optional<Expr> condition_of(const dex::Instruction& instruction,
                                 const std::vector<Value>& registers);

}  // namespace capuchin::symbolic
