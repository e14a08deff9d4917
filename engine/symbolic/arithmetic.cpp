#include "symbolic/arithmetic.h"

namespace capuchin::symbolic {
namespace {

using dex::Op;

Sort sort_named(char type) { return sort_of({&type, 1}).value_or(Sort::int32); }

Expr conversion(const Expr& value, char type) {
  const bool is_narrow = type == 'B' || type == 'C' || type == 'S';
  return is_narrow ? narrowed(value, type) : value.converted(sort_named(type));
}

std::optional<Expr> are_same(const Value& first, const Value& second) {
  // Two inputs may be one object.
  if (first.object != second.object && first.present && second.present) return std::nullopt;
  if (first.object && second.object) return Expr(first.object == second.object);
  const std::optional<Expr> left = first.as(Sort::int32);
  const std::optional<Expr> right = second.as(Sort::int32);
  if (left && right) return equal(*left, *right);
  return std::nullopt;
}

}  // namespace

Expr narrowed(const Expr& value, char type) {
  if (type == 'C') return Expr::of(Operation::bit_and, {value, Expr(0xffff)});
  const Expr distance(type == 'B' ? 24 : 16);
  return Expr::of(Operation::shift_right,
                  {Expr::of(Operation::shift_left, {value, distance}), distance});
}

Expr three_way(const Expr& first, const Expr& second, bool nan_is_less) {
  return choose(nan_is_less ? less(second, first) : less(first, second), Expr(nan_is_less ? 1 : -1),
                choose(equal(first, second), Expr(0), Expr(nan_is_less ? -1 : 1)));
}

Value computed(const dex::Instruction& instruction, const std::vector<Value>& registers) {
  const Op op = instruction.op;
  const Sort sort = sort_named(instruction.type);
  const std::optional<Expr> first = registers[instruction.operands[0]].as(sort);
  if (!first) return {};
  const Expr minus_one = Expr(-1).converted(sort);
  if (op == Op::convert) return Value::of(conversion(*first, instruction.converts_to));
  if (op == Op::negate) return Value::of(Expr::of(Operation::multiply, {*first, minus_one}));
  if (op == Op::bit_not) return Value::of(Expr::of(Operation::bit_xor, {*first, minus_one}));

  const std::optional<Expr> given =
      instruction.operands.size() == 1
          ? Expr(instruction.literal)
          : registers[instruction.operands[1]].as(dex::is_shift(op) ? Sort::int32 : sort);
  if (!given) return {};
  const Expr second = given->converted(sort);
  if (op == Op::compare_less || op == Op::compare_greater)
    return Value::of(three_way(*first, second, op == Op::compare_less));
  if (op == Op::reverse_subtract) return Value::of(Expr::of(Operation::subtract, {second, *first}));
  // The two enumerations list these in one order.
  const int offset = static_cast<int>(op) - static_cast<int>(Op::add);
  return Value::of(Expr::of(static_cast<Operation>(static_cast<int>(Operation::add) + offset),
                            {*first, second}));
}

std::optional<Expr> condition_of(const dex::Instruction& instruction,
                                 const std::vector<Value>& registers) {
  const Op op = instruction.op;
  const Value& first = registers[instruction.operands[0]];
  const bool with_zero = instruction.operands.size() == 1;
  const Value second = with_zero ? Value::null() : registers[instruction.operands[1]];
  if (op == Op::if_eq || op == Op::if_ne) {
    const std::optional<Expr> test = with_zero ? first.is_not_null() : are_same(first, second);
    if (!test) return std::nullopt;
    return (op == Op::if_ne) == with_zero ? *test : !*test;
  }
  const std::optional<Expr> left = first.as(Sort::int32);
  const std::optional<Expr> right = second.as(Sort::int32);
  if (!left || !right) return std::nullopt;
  const Expr strict =
      op == Op::if_lt || op == Op::if_ge ? less(*left, *right) : less(*right, *left);
  return op == Op::if_lt || op == Op::if_gt ? strict : !strict;
}

}  // namespace capuchin::symbolic
