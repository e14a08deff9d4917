#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/record.h"
#include "symbolic/expr.h"

namespace capuchin {

// A decision of a Record that depends on a variable.
struct Branch {
  Record::Decision decision;
  symbolic::Expr condition;  // that held
  std::int32_t outcome = 0;

  // The same wherever that code decides so.
  Fingerprint way() const { return fingerprint(decision.site, outcome); }
};

// `terms` are the record's.
std::vector<Branch> branches_of(const Record& record, std::span<const symbolic::Expr> terms);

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
  };

  // Returns false for a path that has been taken before.
  bool add(std::span<const Branch> path, std::vector<Goal>& goals);

  std::size_t size() const { return ends_.size(); }

 private:
  struct Fork {
    std::vector<std::int32_t> outcomes;
    symbolic::Expr none_of_them{true};
  };

  std::unordered_map<Fingerprint, Fork> forks_;
  std::unordered_set<Fingerprint> ends_;
};

}  // namespace capuchin
