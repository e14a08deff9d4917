#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <limits>

#include "symbolic/expr.h"

namespace capuchin::symbolic {
namespace {

using enum Operation;

template <std::signed_integral Whole>
Whole computed(Operation operation, Whole first, Whole second) {
  using Bits = std::make_unsigned_t<Whole>;
  const auto left = static_cast<Bits>(first);
  const auto right = static_cast<Bits>(second);
  const Bits distance = right % std::numeric_limits<Bits>::digits;
  if (operation == divide && second == -1) return static_cast<Whole>(Bits{0} - left);
  if (operation == divide) return second == 0 ? 0 : first / second;
  if (operation == Operation::remainder) return second == 0 || second == -1 ? 0 : first % second;
  if (operation == shift_right) return first >> distance;
  if (operation == shift_left) return static_cast<Whole>(left << distance);
  if (operation == shift_right_unsigned) return static_cast<Whole>(left >> distance);
  if (operation == add) return static_cast<Whole>(left + right);
  if (operation == subtract) return static_cast<Whole>(left - right);
  if (operation == multiply) return static_cast<Whole>(left * right);
  if (operation == bit_and) return first & second;
  return operation == bit_or ? first | second : first ^ second;
}

template <std::floating_point Real>
Real computed(Operation operation, Real first, Real second) {
  if (operation == add) return first + second;
  if (operation == subtract) return first - second;
  if (operation == multiply) return first * second;
  return operation == divide ? first / second : std::fmod(first, second);
}

template <typename To>
To cast(const Constant& value) {
  return std::visit(
      []<typename From>(const From& from) -> To {
        using Limits = std::numeric_limits<To>;
        if constexpr (std::same_as<From, std::string>) {
          To number = 0;
          const char* end = from.data() + from.size();
          return std::from_chars(from.data(), end, number).ptr == end ? number : 0;
        } else if constexpr (std::floating_point<From> && std::integral<To>) {
          if (std::isnan(from)) return 0;
          if (from >= static_cast<From>(Limits::max())) return Limits::max();
          return from <= static_cast<From>(Limits::min()) ? Limits::min() : static_cast<To>(from);
        } else {
          return static_cast<To>(from);
        }
      },
      value);
}

Constant converted(const Constant& value, Sort sort) {
  if (sort == Sort::int32) return cast<std::int32_t>(value);
  if (sort == Sort::int64) return cast<std::int64_t>(value);
  if (sort == Sort::float32) return cast<float>(value);
  if (sort == Sort::float64) return cast<double>(value);
  return text_of(value);
}

double of_doubles(Operation operation, const std::vector<Constant>& values) {
  const double value = std::get<double>(values[0]);
  if (operation == square_root) return std::sqrt(value);
  if (operation == round_down) return std::floor(value);
  if (operation == sine) return std::sin(value);
  return operation == cosine ? std::cos(value) : std::atan2(value, std::get<double>(values[1]));
}

// Where Java would throw, the path has ruled that out, and any value will do.
Constant of_strings(Operation operation, const std::vector<Constant>& values) {
  const auto& text = std::get<std::string>(values[0]);
  const auto size = static_cast<std::int32_t>(text.size());
  const auto index = [&](std::size_t operand) {
    return static_cast<std::size_t>(std::clamp(std::get<std::int32_t>(values[operand]), 0, size));
  };
  if (operation == length) return size;
  if (operation == substring) return text.substr(index(1), index(2) - std::min(index(1), index(2)));
  if (operation == char_at) return std::int32_t{static_cast<unsigned char>(text[index(1)])};
  const auto& other = std::get<std::string>(values[1]);
  if (operation == concat) return text + other;
  if (operation == starts_with) return text.starts_with(other);
  if (operation == ends_with) return text.ends_with(other);
  const std::size_t found = text.find(other);
  if (operation == contains) return found != std::string::npos;
  return found == std::string::npos ? -1 : static_cast<std::int32_t>(found);
}

}  // namespace

Constant evaluate(const Expr& expr, const Assignment& assignment) {
  const Operation operation = expr.operation();
  if (operation == constant) return expr.value();
  if (operation == variable) {
    const auto found = assignment.find(expr.name());
    return found == assignment.end() ? expr.value() : found->second;
  }
  std::vector<Constant> values;
  values.reserve(expr.operands().size());
  for (const Expr& operand : expr.operands()) values.push_back(evaluate(operand, assignment));
  if (operation == logical_not) return !std::get<bool>(values[0]);
  if (operation == logical_and) return std::get<bool>(values[0]) && std::get<bool>(values[1]);
  if (operation == Operation::choose) return values[std::get<bool>(values[0]) ? 1 : 2];
  if (operation == Operation::equal) return values[0] == values[1];
  if (operation == Operation::less) return values[0] < values[1];
  if (operation == convert) return converted(values[0], expr.sort());
  if (operation >= concat) return of_strings(operation, values);
  if (operation >= square_root) return of_doubles(operation, values);
  return std::visit(
      [&]<typename Type>(const Type& first) -> Constant {
        if constexpr (std::signed_integral<Type> || std::floating_point<Type>) {
          return computed(operation, first, std::get<Type>(values[1]));
        } else {
          return first;
        }
      },
      values[0]);
}

std::string text_of(const Constant& value) {
  return std::visit(
      []<typename Type>(const Type& held) -> std::string {
        std::string text = fmt::format("{}", held);
        if constexpr (std::floating_point<Type>) {
          if (std::isnan(held)) return "NaN";
          if (std::isinf(held)) return held > 0 ? "Infinity" : "-Infinity";
          if (text.find_first_of(".e") == std::string::npos) text += ".0";
        }
        return text;
      },
      value);
}

}  // namespace capuchin::symbolic
