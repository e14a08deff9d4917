#include "strategies/concolic/path_tree.h"

#include <algorithm>

namespace capuchin {
namespace {

Fingerprint fork_at(Fingerprint behind, const Branch& branch) {
  return mixed(behind, branch.decision.site);
}

Fingerprint behind(std::span<const Branch> path) {
  Fingerprint all = 0;
  for (const Branch& branch : path) all = mixed(all, branch.way());
  return all;
}

}  // namespace

std::vector<Branch> branches_of(const PathTrace& path_trace,
                                std::span<const symbolic::Expr> terms) {
  std::vector<Branch> path;
  for (const PathTrace::Decision& decision : path_trace.decisions) {
    const auto* outcome = std::get_if<std::int32_t>(&path_trace.terms.at(decision.term).value);
    if (outcome == nullptr) continue;
    const symbolic::Expr condition = equal(terms[decision.term], symbolic::Expr(*outcome));
    const auto is_the_same = [&](const Branch& earlier) {
      return earlier.condition.hash() == condition.hash();
    };
    if (!condition.is_constant() && std::ranges::none_of(path, is_the_same))
      path.push_back({decision, terms[decision.term], condition, *outcome});
  }
  return path;
}

bool PathTree::Goal::is_met_by(std::span<const Branch> path) const {
  return depth < path.size() && fork_at(behind(path.first(depth)), path[depth]) == fork &&
         std::ranges::count(outcomes_taken, path[depth].outcome) == 0;
}

bool PathTree::add(std::span<const Branch> path, std::vector<Goal>& goals) {
  Fingerprint so_far = 0;
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    const Branch& branch = path[depth];
    const Fingerprint key = fork_at(so_far, branch);
    so_far = mixed(so_far, branch.way());
    Fork& fork = forks_[key];
    if (std::ranges::count(fork.outcomes, branch.outcome) > 0) continue;
    fork.outcomes.push_back(branch.outcome);
    for (; fork.excluded < fork.outcomes.size(); ++fork.excluded) {
      const symbolic::Expr outcome(fork.outcomes[fork.excluded]);
      fork.none_of_them = both(fork.none_of_them, !equal(branch.term, outcome));
    }
    if (branch.decision.many || fork.outcomes.size() == 1)
      goals.push_back({depth, key, fork.none_of_them, fork.outcomes});
  }
  return ends_.insert(so_far).second;
}

}  // namespace capuchin
