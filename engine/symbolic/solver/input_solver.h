#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "symbolic/solver/solver.h"

namespace capuchin::symbolic {

// For each variable that is a coordinate: it lies from 0 up to, but without, that.
using Extents = std::map<std::string, std::int32_t>;

// Solves for what a user gives: points on a screen, and typed text. Thread-safe.
class InputSolver {
 public:
  // As Solver::satisfy. A point is put in the middle of those that would do.
  Solution satisfy(std::span<const Expr> conditions, const Extents& extents, Assignment& values);

 private:
  struct Answer {
    Solution solution = Solution::unknown;
    Assignment values;
  };

  std::mutex mutex_;
  std::unordered_map<Fingerprint, Answer> answers_;
};

}  // namespace capuchin::symbolic
