#include "symbolic/solver/solver.h"

#include <algorithm>
#include <utility>

namespace capuchin::symbolic {
namespace {

using Variables = std::map<std::string, Expr>;

// Counted in questions, since it takes as long as many.
constexpr std::size_t cost_of_giving_up = 60;
constexpr std::int32_t longest_guess = 10'000;

bool all_hold(const std::vector<Expr>& conditions, const Assignment& values) {
  return std::ranges::all_of(conditions,
                             [&](const Expr& condition) { return holds(condition, values); });
}

bool is_pinned(const std::string& name, const std::vector<Expr>& conditions) {
  const auto is_it = [&](const Expr& expr) {
    return expr.operation() == Operation::variable && expr.name() == name;
  };
  return std::any_of(conditions.begin() + 1, conditions.end(), [&](const Expr& condition) {
    const std::vector<Expr>& parts = condition.operands();
    if (condition.operation() == Operation::logical_not) return is_it(parts[0]);
    if (condition.operation() != Operation::equal) return is_it(condition);
    return (is_it(parts[0]) && parts[1].is_constant()) ||
           (is_it(parts[1]) && parts[0].is_constant());
  });
}

// Most conditions compare an input with a constant, and this gives plainer values than Z3 does.
std::vector<Constant> guesses_for(const Expr& variable, const Constant& now,
                                  const std::vector<Constant>& constants) {
  if (variable.sort() == Sort::boolean) return {true, false};
  std::vector<Constant> guesses;
  if (variable.sort() == Sort::string) guesses.emplace_back(std::string("x"));
  for (const Constant& constant : constants) {
    const Expr near = Expr(constant).converted(variable.sort());
    guesses.push_back(near.value());
    if (const auto* text = std::get_if<std::string>(&now)) {
      guesses.insert(guesses.end(), {*text + text_of(constant), text_of(constant) + *text});
      const auto* length = std::get_if<std::int32_t>(&constant);
      if (length != nullptr && *length >= 0 && *length < longest_guess)
        guesses.emplace_back(std::string(static_cast<std::size_t>(*length) + 1, '1'));
    } else {
      for (const int step : {1, -1})
        guesses.push_back(
            Expr::of(Operation::add, {near, Expr(step).converted(variable.sort())}).value());
    }
  }
  if (const auto* text = std::get_if<std::string>(&now))
    guesses.insert(guesses.end(), {std::string(), *text + std::string(16, '1')});
  return guesses;
}

// Z3 fills a string up with any bytes.
Assignment made_legible(Assignment values) {
  for (auto& [name, value] : values) {
    if (auto* text = std::get_if<std::string>(&value))
      std::ranges::replace_if(*text, [](char letter) { return letter < ' ' || letter > '~'; }, 'z');
  }
  return values;
}

}  // namespace

std::vector<Expr> related(std::span<const Expr> conditions) {
  std::vector<Expr> taken{conditions.back()};
  Variables shared;
  conditions.back().collect(shared);
  std::vector<Variables> of_others(conditions.size() - 1);
  for (std::size_t index = 0; index < of_others.size(); ++index)
    conditions[index].collect(of_others[index]);
  for (std::size_t known = 0; std::exchange(known, taken.size()) < taken.size();) {
    for (std::size_t index = 0; index < of_others.size(); ++index) {
      if (std::ranges::none_of(of_others[index],
                               [&](const auto& each) { return shared.contains(each.first); }))
        continue;
      shared.merge(of_others[index]);
      of_others[index].clear();
      taken.push_back(conditions[index]);
    }
  }
  return taken;
}

Solution Solver::satisfy(std::span<const Expr> conditions, Assignment& values) {
  if (holds(conditions.back(), values)) return Solution::found;
  const std::vector<Expr> slice = related(conditions);
  const auto try_with = [&](Assignment changes) {
    changes.insert(values.begin(), values.end());
    if (!all_hold(slice, changes)) return false;
    values = std::move(changes);
    return true;
  };

  Variables free;
  std::vector<Constant> constants;
  for (const Expr& condition : slice) condition.collect(free, &constants);
  free.clear();
  slice.front().collect(free);
  std::erase_if(free, [&](const auto& each) { return is_pinned(each.first, slice); });
  if (free.empty()) return Solution::impossible;
  for (const auto& [name, variable] : free) {
    for (const Constant& guess : guesses_for(variable, evaluate(variable, values), constants)) {
      if (try_with({{name, guess}})) return Solution::found;
    }
  }

  Fingerprint question = 0;
  for (const Expr& condition : slice) question = mixed(question, condition.hash());
  if (!answers_.contains(question)) {
    if (questions_left_ == 0) return Solution::unknown;
    const Z3Backend::Answer& fresh = answers_[question] = z3_.solve(slice);
    questions_left_ -=
        std::min(questions_left_, fresh.values || fresh.is_impossible ? 1 : cost_of_giving_up);
  }
  const Z3Backend::Answer& answer = answers_[question];
  if (answer.values && (try_with(made_legible(*answer.values)) || try_with(*answer.values)))
    return Solution::found;
  return answer.is_impossible ? Solution::impossible : Solution::unknown;
}

}  // namespace capuchin::symbolic
