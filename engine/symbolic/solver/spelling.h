#pragma once

#include <span>

#include "symbolic/solver/solver.h"

namespace capuchin::symbolic {

// Z3 cannot compute with a text's letters, nor with the number that it spells. This gives those
// variables of their own, and writes the text from the answer. Else it is as Solver::satisfy, and
// returns whether that has worked.
bool satisfy_spelt_out(std::span<const Expr> conditions, Solver& solver, Assignment& values);

}  // namespace capuchin::symbolic
