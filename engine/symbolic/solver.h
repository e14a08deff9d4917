#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "symbolic/expr.h"
#include "symbolic/z3_backend.h"

namespace capuchin::symbolic {

enum class Solution : std::uint8_t { found, impossible, unknown };

class Solver {
 public:
  // After so many questions Z3 is asked no more.
  explicit Solver(std::size_t max_questions = SIZE_MAX) : questions_left_(max_questions) {}

  // `values` satisfies all conditions but the last. Changes as few of them as it can, so that it
  // satisfies that too. Whatever is `found` has been checked by evaluate().
  Solution satisfy(std::span<const Expr> conditions, Assignment& values);

 private:
  Z3Backend z3_;
  std::size_t questions_left_;
  std::unordered_map<Fingerprint, Z3Backend::Answer> answers_;
};

}  // namespace capuchin::symbolic
