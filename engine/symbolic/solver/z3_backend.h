#pragma once

#include <memory>
#include <optional>
#include <span>

#include "symbolic/expr.h"

namespace z3 {
class context;  // NOLINT(readability-identifier-naming)
}

namespace capuchin::symbolic {

// The one place that knows Z3.
class Z3Backend {
 public:
  struct Answer {
    std::optional<Assignment> values;
    bool is_impossible = false;  // with neither, Z3 gave up
  };

  explicit Z3Backend(unsigned max_steps);
  Z3Backend(const Z3Backend&) = delete;
  Z3Backend& operator=(const Z3Backend&) = delete;
  ~Z3Backend();

  // Bounded by Z3's own count of steps, so the same questions get the same answers.
  Answer solve(std::span<const Expr> conditions);

 private:
  unsigned max_steps_;
  std::unique_ptr<z3::context> context_;  // is made when it is first needed
};

}  // namespace capuchin::symbolic
