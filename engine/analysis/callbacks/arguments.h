#pragma once

#include <string>

#include "analysis/callbacks/own_code.h"
#include "model/code/callback_map.h"
#include "symbolic/executor.h"

namespace capuchin::analysis {

// Executes callbacks with nothing known of their arguments or of their receivers' fields.
class ArgumentSolver {
 public:
  // It shares its budget out among `count` callbacks. The references must outlive it.
  ArgumentSolver(std::string package, symbolic::Program& program, const OwnCode& own,
                 std::size_t count);

  // Fills in the callback's inputs and texts.
  void solve(symbolic::Method method, Callback& callback);

 private:
  std::string package_;
  symbolic::Program& program_;
  const OwnCode& own_;
  symbolic::Solver solver_;
  symbolic::Bounds bounds_;
};

}  // namespace capuchin::analysis
