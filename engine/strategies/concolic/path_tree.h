#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/code/path_trace.h"
#include "symbolic/expr.h"

namespace capuchin {

// A decision of a PathTrace that depends on a variable.
struct Branch {
  PathTrace::Decision decision;
  symbolic::Expr term{false};
  symbolic::Expr condition{false};  // that held: the term equals the outcome
  std::int32_t outcome = 0;

  // The same wherever that code decides so.
  Fingerprint way() const { return fingerprint(decision.site, outcome); }
};

// `terms` are the path trace's.
std::vector<Branch> branches_of(const PathTrace& path_trace, std::span<const symbolic::Expr> terms);

// The paths that one move has taken after one sequence. As in generational search, each fork is
// asked about by the first path through it alone.
class PathTree {
 public:
  // A way out of a fork that no path has taken.
  struct Goal {
    std::size_t depth = 0;  // the branches before the fork
    Fingerprint fork = 0;
    symbolic::Expr condition;
    std::vector<std::int32_t> outcomes_taken;

    bool is_met_by(std::span<const Branch> path) const;

    // A goal is saved once its condition has been solved.
    void fields(auto& list) {
      list(1, depth);
      list(2, fork);
      list(3, outcomes_taken);
    }
  };

  // Returns false for a path that has been taken before.
  bool add(std::span<const Branch> path, std::vector<Goal>& goals);

  std::size_t size() const { return ends_.size(); }

  void fields(auto& list) {
    list(1, forks_);
    list(2, ends_);
  }

 private:
  struct Fork {
    std::vector<std::int32_t> outcomes;
    symbolic::Expr none_of_them{true};
    std::size_t excluded = 0;  // of the outcomes, by that; none after a resume

    void fields(auto& list) { list(1, outcomes); }
  };

  std::unordered_map<Fingerprint, Fork> forks_;
  std::unordered_set<Fingerprint> ends_;
};

}  // namespace capuchin
