#include "symbolic/recorded.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "symbolic/arithmetic.h"

namespace capuchin::symbolic {
namespace {

using Operands = std::vector<Expr>;

// A worker keeps far below it.
constexpr std::size_t max_size = 5000;

bool is_real(Sort sort) { return sort == Sort::float32 || sort == Sort::float64; }
bool is_text(const Expr& expr) { return expr.sort() == Sort::string; }
Expr number(const Expr& truth) { return choose(truth, Expr(1), Expr(0)); }
Expr like(const Expr& other, double value) { return Expr(value).converted(other.sort()); }

bool is_any_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// The most that a whole number's size can be, if its variables are pixels.
double magnitude(const Expr& expr) {
  constexpr double most_pixels = 2048;
  const Operands& parts = expr.operands();
  if (expr.is_constant()) return std::abs(expr.converted(Sort::float64).as<double>().value_or(0));
  if (expr.operation() == Operation::variable) return most_pixels;
  if (expr.operation() == Operation::add || expr.operation() == Operation::subtract)
    return magnitude(parts[0]) + magnitude(parts[1]);
  if (expr.operation() == Operation::multiply) return magnitude(parts[0]) * magnitude(parts[1]);
  if (expr.operation() == Operation::divide) return magnitude(parts[0]);
  if (expr.operation() == Operation::choose)
    return std::max(magnitude(parts[1]), magnitude(parts[2]));
  return HUGE_VAL;
}

bool fits_a_float(const Expr& whole) { return magnitude(whole) < (1 << 24); }

// Coordinates are whole numbers in floats, and Z3 is many times faster without those.
std::optional<Expr> whole_of(const Expr& real) {
  const Expr whole = real.is_constant()                       ? real.converted(Sort::int32)
                     : real.operation() == Operation::convert ? real.operands()[0]
                                                              : real;
  const bool is_exact =
      whole.sort() == Sort::int32 && fits_a_float(whole) &&
      (!real.is_constant() || whole.converted(real.sort()).value() == real.value());
  return is_exact ? std::optional(whole) : std::nullopt;
}

std::optional<Operands> wholes_of(const Operands& reals) {
  Operands wholes;
  for (const Expr& real : reals) {
    const std::optional<Expr> whole = is_real(real.sort()) ? whole_of(real) : std::nullopt;
    if (!whole) return std::nullopt;
    wholes.push_back(*whole);
  }
  return wholes;
}

std::optional<Expr> of_one_number(std::string_view name, const Expr& value) {
  Expr negative = Expr::of(Operation::subtract, {like(value, 0), value});
  const auto in_doubles = [&](Operation operation, const Expr& operand) {
    return Expr::of(operation, {operand.converted(Sort::float64)});
  };
  const auto within = [&](char first, char last) {
    return both(!less(value, like(value, first)), !less(like(value, last), value));
  };
  constexpr double degrees = 180 / std::numbers::pi;
  if (name == "neg") return negative;
  if (name == "abs") return choose(less(value, like(value, 0)), negative, value);
  if (name == "sqrt") return in_doubles(Operation::square_root, value);
  if (name == "sin") return in_doubles(Operation::sine, value);
  if (name == "cos") return in_doubles(Operation::cosine, value);
  if (name == "atan")
    return Expr::of(Operation::arc_tangent, {value.converted(Sort::float64), Expr(1.0)});
  if (name == "toDegrees") return Expr::of(Operation::multiply, {value, like(value, degrees)});
  if (name == "toRadians") return Expr::of(Operation::multiply, {value, like(value, 1 / degrees)});
  if (name == "isDigit") return number(within('0', '9'));
  if (name == "isUpperCase") return number(within('A', 'Z'));
  if (name == "isLowerCase") return number(within('a', 'z'));
  if (name == "isLetter") return number(!both(!within('a', 'z'), !within('A', 'Z')));
  if (name == "getNumericValue") return Expr::of(Operation::subtract, {value, like(value, '0')});
  if (!is_any_of(name, {"floor", "ceil", "round"})) return std::nullopt;
  if (!is_real(value.sort())) return value;
  if (name == "ceil")
    return Expr::of(Operation::subtract, {Expr(0.0), in_doubles(Operation::round_down, negative)});
  return in_doubles(Operation::round_down,
                    name == "floor" ? value : Expr::of(Operation::add, {value, like(value, 0.5)}));
}

std::optional<Expr> of_two_numbers(std::string_view name, const Expr& first, const Expr& second) {
  // In the order of Operation, from `add`.
  constexpr auto instructions = std::to_array<std::string_view>(
      {"add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "ushr"});
  const auto square = [](const Expr& value) {
    return Expr::of(Operation::multiply, {value, value});
  };
  if (const auto* found = std::ranges::find(instructions, name); found != instructions.end()) {
    const auto operation =
        static_cast<Operation>(static_cast<int>(Operation::add) + (found - instructions.begin()));
    if (operation >= Operation::bit_and && is_real(first.sort())) return std::nullopt;
    return Expr::of(operation, {first, second});
  }
  if (name == "less") return number(less(first, second));
  if (name == "equal" || name == "equals") return number(equal(first, second));
  if (is_any_of(name, {"cmp", "cmpl", "cmpg", "compare", "compareTo"}))
    return three_way(first, second, name == "cmpl");
  if (name == "min") return choose(less(first, second), first, second);
  if (name == "max") return choose(less(first, second), second, first);
  if (name == "pow" && second.is_constant() && second.value() == like(first, 2).value())
    return square(first);
  if (name == "hypot")
    return of_one_number("sqrt", Expr::of(Operation::add, {square(first), square(second)}));
  if (name != "atan2") return std::nullopt;
  return Expr::of(Operation::arc_tangent,
                  {first.converted(Sort::float64), second.converted(Sort::float64)});
}

std::optional<Expr> of_numbers(std::string_view name, const Operands& parts) {
  if (parts.size() == 1) return of_one_number(name, parts[0]);
  if (parts.size() == 2) return of_two_numbers(name, parts[0], parts[1]);
  if (name == "inside" && parts.size() == 6) {
    const auto between = [&](std::size_t axis) {
      return both(!less(parts[axis], parts[2 + axis]), less(parts[axis], parts[4 + axis]));
    };
    return number(both(between(0), between(1)));
  }
  if (name != "affine" || parts.size() != 5) return std::nullopt;
  const Expr sum = Expr::of(Operation::add, {Expr::of(Operation::multiply, {parts[0], parts[1]}),
                                             Expr::of(Operation::multiply, {parts[2], parts[3]})});
  return Expr::of(Operation::add, {sum, parts[4]});
}

std::optional<Expr> of_texts(std::string_view name, const Expr& text, const Expr& other) {
  if (is_any_of(name, {"equals", "equalsIgnoreCase", "contentEquals"}))
    return number(equal(text, other));
  if (name == "startsWith") return number(Expr::of(Operation::starts_with, {text, other}));
  if (name == "endsWith") return number(Expr::of(Operation::ends_with, {text, other}));
  if (name == "contains") return number(Expr::of(Operation::contains, {text, other}));
  if (name == "indexOf") return Expr::of(Operation::index_of, {text, other});
  if (name == "concat") return Expr::of(Operation::concat, {text, other});
  return std::nullopt;
}

std::optional<Expr> of_text(std::string_view name, const Operands& parts) {
  const Expr& text = parts[0];
  Expr size = Expr::of(Operation::length, {text});
  if (parts.size() == 1 && name == "length") return size;
  if (parts.size() == 1 && name == "isEmpty") return number(equal(size, Expr(0)));
  if (parts.size() == 2 && is_text(parts[1])) return of_texts(name, text, parts[1]);
  const auto is_index = [](const Expr& each) { return each.sort() == Sort::int32; };
  if (parts.size() == 1 || !std::all_of(parts.begin() + 1, parts.end(), is_index))
    return std::nullopt;
  if (name == "charAt") return Expr::of(Operation::char_at, {text, parts[1]});
  if (name == "substring")
    return Expr::of(Operation::substring, {text, parts[1], parts.size() > 2 ? parts[2] : size});
  const std::optional<std::int32_t> letter = parts[1].as<std::int32_t>();
  if (name != "indexOf" || !letter) return std::nullopt;
  return Expr::of(Operation::index_of, {text, Expr(std::string(1, static_cast<char>(*letter)))});
}

// Such as `imul` or `f2i`, without the letter of its type.
std::string_view untyped(std::string_view name) {
  const std::string_view rest = name.substr(1);
  const bool is_instruction =
      rest.starts_with('2') ||
      is_any_of(rest, {"add", "sub", "mul", "div", "rem", "neg", "and", "or", "xor", "shl", "shr",
                       "ushr", "cmp", "cmpl", "cmpg"});
  return is_instruction ? rest : name;
}

// Typed text is taken to be in the form that the app brings it to.
bool is_conversion(std::string_view name) {
  return name.starts_with('2') || name.starts_with("parse") ||
         (name.ends_with("Value") && name != "getNumericValue") ||
         is_any_of(name, {"valueOf", "toString", "trim", "strip", "toLowerCase", "toUpperCase"});
}

std::optional<Expr> modelled(std::string_view name, Operands parts, Sort sort) {
  if (is_conversion(name)) {
    const Expr value = is_real(parts[0].sort()) ? whole_of(parts[0]).value_or(parts[0]) : parts[0];
    if (is_any_of(name, {"2b", "2c", "2s"}) && value.sort() == Sort::int32)
      return narrowed(value, static_cast<char>(name[1] - 'a' + 'A'));
    return (sort == Sort::string ? parts[0] : value).converted(sort);
  }
  if (is_text(parts[0])) return of_text(name, parts);
  if (std::ranges::any_of(parts, is_text)) return std::nullopt;
  const Sort common = parts[0].sort();
  for (Expr& part : parts) part = part.converted(common);
  if (const std::optional<Operands> wholes = wholes_of(parts);
      wholes && !is_any_of(name, {"div", "rem", "toDegrees", "toRadians"})) {
    const std::optional<Expr> result = of_numbers(name, *wholes);
    if (result && (is_real(result->sort()) || fits_a_float(*result)))
      return result->converted(sort);
  }
  const std::optional<Expr> result = of_numbers(name, parts);
  return result ? std::optional(result->converted(sort)) : std::nullopt;
}

}  // namespace

std::vector<Expr> expressions_of(const PathTrace& path_trace, const InputMeaning& meaning,
                                 const Assignment& inputs) {
  std::vector<Expr> all;
  all.reserve(path_trace.terms.size());
  for (const PathTrace::Term& term : path_trace.terms) {
    const Expr concrete(term.value);
    Operands parts;
    parts.reserve(term.operands.size());
    for (const std::uint32_t operand : term.operands) parts.push_back(all.at(operand));
    std::optional<Expr> expr;
    if (is_any_of(term.operation, {"x", "y", "text"}) && parts.size() == 2) {
      expr = meaning(term.operation, parts[0].as<std::int32_t>().value_or(0),
                     parts[1].as<std::int32_t>().value_or(0));
    } else if (!term.operation.empty() && !std::ranges::all_of(parts, &Expr::is_constant)) {
      expr = modelled(untyped(term.operation), std::move(parts), concrete.sort());
    }
    const bool is_right = expr && expr->size() < max_size && evaluate(*expr, inputs) == term.value;
    all.push_back(is_right ? *expr : concrete);
  }
  return all;
}

}  // namespace capuchin::symbolic
