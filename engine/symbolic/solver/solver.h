#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "symbolic/expr.h"
#include "symbolic/solver/z3_backend.h"

namespace capuchin::symbolic {

enum class Solution : std::uint8_t { found, impossible, unknown };

// The last condition, and then those that share a variable with it, however indirectly.
std::vector<Expr> related(std::span<const Expr> conditions);

class Solver {
 public:
  // After so many questions Z3 is asked no more. It may take so many of its steps for each.
  explicit Solver(std::size_t max_questions = SIZE_MAX, unsigned max_steps = 100'000)
      : z3_(max_steps), questions_left_(max_questions) {}

  // `values` satisfies all conditions but the last. Changes as few of them as it can, so that it
  // satisfies that too. Whatever is `found` has been checked by evaluate().
  Solution satisfy(std::span<const Expr> conditions, Assignment& values);

 private:
  Z3Backend z3_;
  std::size_t questions_left_;
  std::unordered_map<Fingerprint, Z3Backend::Answer> answers_;
};

}  // namespace capuchin::symbolic
