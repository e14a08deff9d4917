#include "symbolic/expr.h"

#include <algorithm>

namespace capuchin::symbolic {
namespace {

Sort sort_of(Operation operation, const std::vector<Expr>& operands) {
  using enum Operation;
  if (operation == choose) return operands.at(1).sort();
  if (operation == length || operation == char_at || operation == index_of) return Sort::int32;
  return operation <= less || operation >= starts_with ? Sort::boolean : operands.at(0).sort();
}

bool has_constant_arms(const Expr& expr) {
  return expr.operation() == Operation::choose && expr.operands()[1].is_constant();
}

// Dex keeps a truth as a number, and tests that. This gives the truth back.
std::optional<Expr> comparison_of_choice(Operation operation, const Expr& first,
                                         const Expr& second) {
  const bool is_first = has_constant_arms(first) && second.is_constant();
  if (!is_first && !(has_constant_arms(second) && first.is_constant())) return std::nullopt;
  const std::vector<Expr>& parts = (is_first ? first : second).operands();
  const auto with = [&](const Expr& arm) {
    return Expr::of(operation, {is_first ? arm : first, is_first ? second : arm});
  };
  const Expr otherwise = with(parts[2]);
  return with(parts[1]).as<bool>() == true ? !both(!parts[0], !otherwise)
                                           : both(!parts[0], otherwise);
}

std::optional<Expr> simplified(Operation operation, const std::vector<Expr>& operands) {
  const Expr& first = operands.front();
  if (operation == Operation::logical_not && first.operation() == operation)
    return first.operands().front();
  if (operation == Operation::choose && first.is_constant())
    return operands[first.as<bool>() == true ? 1 : 2];
  for (std::size_t side = 0; operation == Operation::logical_and && side < 2; ++side) {
    if (operands[side].is_constant())
      return operands[side].as<bool>() == true ? operands[1 - side] : operands[side];
  }
  if (operation == Operation::equal || operation == Operation::less)
    return comparison_of_choice(operation, first, operands[1]);
  return std::nullopt;
}

}  // namespace

Expr::Expr(Node node) {
  node.hash = fingerprint(static_cast<int>(node.operation), static_cast<int>(node.sort), node.name,
                          node.operation == Operation::constant ? text_of(node.value) : "");
  for (const Expr& operand : node.operands) {
    node.hash = mixed(node.hash, operand.hash());
    node.size += operand.size();
  }
  node_ = std::make_shared<const Node>(std::move(node));
}

Expr::Expr(Constant value)
    : Expr(Node{Operation::constant, static_cast<Sort>(value.index()), {}, std::move(value)}) {}

Expr Expr::variable(std::string name, Constant usual) {
  const auto sort = static_cast<Sort>(usual.index());
  return Expr(Node{Operation::variable, sort, {}, std::move(usual), std::move(name)});
}

Expr Expr::folded(Node node) {
  Expr expr(std::move(node));
  return std::ranges::all_of(expr.operands(), &Expr::is_constant) ? Expr(evaluate(expr, {})) : expr;
}

Expr Expr::of(Operation operation, std::vector<Expr> operands) {
  if (std::optional<Expr> simpler = simplified(operation, operands)) return *simpler;
  const Sort sort = sort_of(operation, operands);
  return folded({operation, sort, std::move(operands)});
}

Expr Expr::converted(Sort sort) const {
  return sort == this->sort() ? *this : folded({Operation::convert, sort, {*this}});
}

void Expr::collect(std::map<std::string, Expr>& variables, std::vector<Constant>* constants) const {
  if (operation() == Operation::variable) variables.emplace(name(), *this);
  if (is_constant() && constants != nullptr) constants->push_back(value());
  for (const Expr& operand : operands()) operand.collect(variables, constants);
}

Expr operator!(const Expr& condition) { return Expr::of(Operation::logical_not, {condition}); }
Expr equal(const Expr& first, const Expr& second) {
  return Expr::of(Operation::equal, {first, second});
}
Expr less(const Expr& first, const Expr& second) {
  return Expr::of(Operation::less, {first, second});
}
Expr both(const Expr& first, const Expr& second) {
  return Expr::of(Operation::logical_and, {first, second});
}
Expr choose(const Expr& condition, const Expr& when_true, const Expr& when_false) {
  return Expr::of(Operation::choose, {condition, when_true, when_false});
}

}  // namespace capuchin::symbolic
