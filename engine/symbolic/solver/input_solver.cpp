#include "symbolic/solver/input_solver.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "symbolic/solver/spelling.h"

namespace capuchin::symbolic {
namespace {

// Z3 needs that many for a little arithmetic in floats.
constexpr unsigned max_steps = 1'500'000;
constexpr std::int32_t coarse_stride = 16;

using Conditions = std::vector<Expr>;

Expr with_value(const Expr& expr, const std::string& name, const Constant& value) {
  if (expr.operands().empty()) return expr.name() == name ? Expr(value) : expr;
  std::vector<Expr> parts;
  parts.reserve(expr.operands().size());
  for (const Expr& part : expr.operands()) parts.push_back(with_value(part, name, value));
  return expr.operation() == Operation::convert ? parts[0].converted(expr.sort())
                                                : Expr::of(expr.operation(), std::move(parts));
}

// What is left to hold, or nothing if one of them then fails.
std::optional<Conditions> with_value(const Conditions& conditions, const std::string& name,
                                     const Constant& value) {
  Conditions open;
  for (const Expr& condition : std::views::reverse(conditions)) {
    const Expr rest = with_value(condition, name, value);
    if (rest.as<bool>() == false) return std::nullopt;
    if (!rest.is_constant()) open.insert(open.begin(), rest);
  }
  return open;
}

// One question: all conditions are to hold, and the last does not yet.
class Puzzle {
 public:
  Puzzle(std::vector<Expr> conditions, const Extents& extents, const Assignment& values)
      : conditions_(std::move(conditions)) {
    std::map<std::string, Expr> variables;
    for (const Expr& condition : conditions_) condition.collect(variables);
    for (const auto& [name, variable] : variables) {
      values_[name] = evaluate(variable, values);
      const auto extent = extents.find(name);
      if (extent == extents.end()) continue;
      extents_.insert(*extent);
      conditions_.insert(conditions_.begin(),
                         both(!less(variable, Expr(0)), less(variable, Expr(extent->second))));
    }
  }

  Fingerprint identity() const {
    Fingerprint all = 0;
    for (const Expr& condition : conditions_) all = mixed(all, condition.hash());
    return all;
  }

  // A screen has few enough points to try them all, which is faster than Z3 is with fractions.
  Solution solve() {
    const bool is_hard = std::ranges::any_of(conditions_, is_beyond_sums);
    const std::vector<std::string> names = scanned();
    Solution solution = is_hard ? Solution::unknown : ask();
    if (solution == Solution::unknown && !names.empty()) {
      if (scan(conditions_, names, coarse_stride) || scan(conditions_, names, 1)) {
        solution = Solution::found;
      } else if (names.size() == values_.size()) {
        solution = Solution::impossible;
      }
    }
    if (solution == Solution::unknown && is_hard) solution = ask();
    if (solution == Solution::found) centre();
    return solution;
  }

  const Assignment& values() const { return values_; }

 private:
  static bool is_beyond_sums(const Expr& expr) {
    return expr.sort() == Sort::float32 || expr.sort() == Sort::float64 ||
           expr.operation() == Operation::multiply ||
           std::ranges::any_of(expr.operands(), is_beyond_sums);
  }

  bool all_hold(const Conditions& conditions) const {
    return std::ranges::all_of(std::views::reverse(conditions),
                               [this](const Expr& each) { return holds(each, values_); });
  }

  Solution ask() {
    Solver solver(SIZE_MAX, max_steps);
    if (satisfy_spelt_out(conditions_, solver, values_)) return Solution::found;
    return solver.satisfy(conditions_, values_);
  }

  // The coordinates of the latest point in the last condition. Names sort by their events.
  std::vector<std::string> scanned() const {
    std::map<std::string, Expr> variables;
    conditions_.back().collect(variables);
    std::vector<std::string> names;
    for (const auto& [name, extent] : std::views::reverse(extents_)) {
      if (names.size() < 2 && (variables.contains(name) || extents_.size() <= 2))
        names.push_back(name);
    }
    std::ranges::stable_partition(names,
                                  [&](const auto& name) { return variables.contains(name); });
    return names;
  }

  bool scan(const Conditions& conditions, std::span<const std::string> names, std::int32_t stride) {
    Constant& value = values_[names.front()];
    const Constant before = value;
    const std::int32_t extent = extents_.at(names.front());
    for (std::int32_t place = stride / 2; place < extent; place += stride) {
      value = place;
      if (names.size() == 1) {
        if (all_hold(conditions)) return true;
      } else if (const std::optional<Conditions> rest = with_value(conditions, names[0], value)) {
        if (scan(*rest, names.subspan(1), stride)) return true;
      }
    }
    value = before;
    return false;
  }

  // How far the coordinate can go that way, one pixel after the other.
  std::int32_t edge(Constant& value, std::int32_t step) const {
    const std::int32_t start = std::get<std::int32_t>(value);
    std::int32_t place = start;
    for (; all_hold(conditions_); value = place) place += step;
    value = start;
    return place - step;
  }

  void centre() {
    for (int round = 0; round < 2; ++round) {
      for (const auto& [name, extent] : extents_) {
        Constant& value = values_[name];
        value = (edge(value, -1) + edge(value, 1)) / 2;
      }
    }
  }

  std::vector<Expr> conditions_;
  Extents extents_;
  Assignment values_;
};

}  // namespace

Solution InputSolver::satisfy(std::span<const Expr> conditions, const Extents& extents,
                              Assignment& values) {
  std::vector<Expr> slice = related(conditions);
  std::ranges::rotate(slice, slice.begin() + 1);
  Puzzle puzzle(std::move(slice), extents, values);
  const Fingerprint question = puzzle.identity();
  std::unique_lock lock(mutex_);
  if (!answers_.contains(question)) {
    lock.unlock();
    const Solution solution = puzzle.solve();
    lock.lock();
    answers_.try_emplace(question, Answer{solution, puzzle.values()});
  }
  const Answer& answer = answers_.at(question);
  if (answer.solution == Solution::found) {
    for (const auto& [name, value] : answer.values) values[name] = value;
  }
  return answer.solution;
}

}  // namespace capuchin::symbolic
