#include "symbolic/solver/z3_backend.h"

#include <z3++.h>

#include <algorithm>
#include <bit>

namespace capuchin::symbolic {
namespace {

// For the few places in which Z3 does not count its steps.
constexpr unsigned max_millis = 3000;

bool is_real(Sort sort) { return sort == Sort::float32 || sort == Sort::float64; }
unsigned bits_of(Sort sort) { return sort == Sort::int32 || sort == Sort::float32 ? 32 : 64; }

// Z3 measures strings in unbounded integers, and is slow to turn those into bits.
bool is_measure(const Expr& expr) {
  using enum Operation;
  const Operation operation = expr.operation();
  if (operation == add || operation == subtract)
    return std::ranges::any_of(expr.operands(), is_measure);
  return operation == length || operation == index_of;
}

class Translator {
 public:
  explicit Translator(z3::context& context) : z3_(context) {}

  z3::expr term(const Expr& expr) {
    using enum Operation;
    const Operation operation = expr.operation();
    const std::vector<Expr>& parts = expr.operands();
    if (operation == constant) return constant_of(expr.value());
    if (operation == variable) return variable_of(expr);
    if (operation == logical_not) return !term(parts[0]);
    if (operation == logical_and) return term(parts[0]) && term(parts[1]);
    if (operation == Operation::choose)
      return z3::ite(term(parts[0]), term(parts[1]), term(parts[2]));
    if (operation == Operation::equal || operation == Operation::less)
      return comparison(operation == Operation::equal, parts[0], parts[1]);
    if (is_measure(expr)) return z3::int2bv(bits_of(expr.sort()), measure(expr));
    if (operation == convert) return conversion(parts[0], expr.sort());
    if (operation >= concat) return of_strings(operation, parts);
    if (operation >= square_root) return of_double(operation, term(parts[0]));
    return is_real(expr.sort()) ? of_reals(operation, term(parts[0]), term(parts[1]))
                                : of_bits(operation, term(parts[0]), term(parts[1]));
  }

  Constant value_of(const Expr& variable, const z3::model& model) {
    const z3::expr value = model.eval(raw_variable(variable), true);
    if (variable.sort() == Sort::boolean) return value.is_true();
    if (variable.sort() == Sort::string) {
      unsigned length = 0;
      const char* letters = Z3_get_lstring(z3_, value, &length);
      return std::string(letters, length);
    }
    const std::uint64_t bits = value.get_numeral_uint64();
    if (variable.sort() == Sort::int32) return static_cast<std::int32_t>(bits);
    if (variable.sort() == Sort::int64) return static_cast<std::int64_t>(bits);
    if (variable.sort() == Sort::float32)
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return std::bit_cast<double>(bits);
  }

 private:
  z3::expr made(Z3_ast ast) {
    z3_.check_error();
    return {z3_, ast};
  }

  z3::sort real_sort(Sort sort) {
    return sort == Sort::float32 ? z3_.fpa_sort<32>() : z3_.fpa_sort<64>();
  }
  z3::expr nearest() { return made(Z3_mk_fpa_rne(z3_)); }
  z3::expr real_of(const z3::expr& bits, Sort sort) {
    return made(Z3_mk_fpa_to_fp_bv(z3_, bits, real_sort(sort)));
  }

  z3::expr constant_of(const Constant& value) {
    if (const auto* truth = std::get_if<bool>(&value)) return z3_.bool_val(*truth);
    if (const auto* whole = std::get_if<std::int32_t>(&value)) return z3_.bv_val(*whole, 32);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return z3_.bv_val(*whole, 64);
    if (const auto* real = std::get_if<float>(&value))
      return real_of(z3_.bv_val(std::bit_cast<std::int32_t>(*real), 32), Sort::float32);
    if (const auto* real = std::get_if<double>(&value))
      return real_of(z3_.bv_val(std::bit_cast<std::int64_t>(*real), 64), Sort::float64);
    const auto& text = std::get<std::string>(value);
    return made(Z3_mk_lstring(z3_, static_cast<unsigned>(text.size()), text.data()));
  }

  // A fraction is solved for as its bits.
  z3::expr raw_variable(const Expr& variable) {
    const std::string name = std::to_string(variable.hash());
    if (variable.sort() == Sort::boolean) return z3_.bool_const(name.c_str());
    if (variable.sort() == Sort::string) return z3_.constant(name.c_str(), z3_.string_sort());
    return z3_.bv_const(name.c_str(), bits_of(variable.sort()));
  }

  z3::expr variable_of(const Expr& variable) {
    return is_real(variable.sort()) ? real_of(raw_variable(variable), variable.sort())
                                    : raw_variable(variable);
  }

  z3::expr measure(const Expr& expr) {
    const std::vector<Expr>& parts = expr.operands();
    if (expr.is_constant()) return z3_.int_val(text_of(expr.value()).c_str());
    if (!is_measure(expr)) return z3::bv2int(term(expr), true);
    if (expr.operation() == Operation::add) return measure(parts[0]) + measure(parts[1]);
    if (expr.operation() == Operation::subtract) return measure(parts[0]) - measure(parts[1]);
    if (expr.operation() == Operation::length) return term(parts[0]).length();
    return z3::indexof(term(parts[0]), term(parts[1]), z3_.int_val(0));
  }

  z3::expr comparison(bool is_equality, const Expr& first, const Expr& second) {
    if (is_measure(first) || is_measure(second))
      return is_equality ? measure(first) == measure(second) : measure(first) < measure(second);
    for (const auto& [letter, code] : {std::pair(first, second), std::pair(second, first)}) {
      if (!is_equality || letter.operation() != Operation::char_at || !code.is_constant()) continue;
      return term(letter.operands()[0]).at(measure(letter.operands()[1])) ==
             constant_of(std::string(1, static_cast<char>(code.as<std::int32_t>().value_or(0))));
    }
    if (!is_equality) return term(first) < term(second);
    return is_real(first.sort()) ? made(Z3_mk_fpa_eq(z3_, term(first), term(second)))
                                 : term(first) == term(second);
  }

  z3::expr conversion(const Expr& from, Sort sort) {
    if (sort == Sort::string || from.sort() == Sort::string)
      throw z3::exception("Z3 does not count its steps between numbers and their text");
    const z3::expr value = term(from);
    if (is_real(sort)) {
      const auto convert = is_real(from.sort()) ? Z3_mk_fpa_to_fp_float : Z3_mk_fpa_to_fp_signed;
      return made(convert(z3_, nearest(), value, real_sort(sort)));
    }
    if (is_real(from.sort()))
      return made(Z3_mk_fpa_to_sbv(z3_, made(Z3_mk_fpa_rtz(z3_)), value, bits_of(sort)));
    return sort == Sort::int64 ? z3::sext(value, 32) : value.extract(31, 0);
  }

  z3::expr of_strings(Operation operation, const std::vector<Expr>& parts) {
    using enum Operation;
    const z3::expr text = term(parts[0]);
    if (operation == substring)
      return text.extract(measure(parts[1]), measure(parts[2]) - measure(parts[1]));
    if (operation == concat) return z3::concat(text, term(parts[1]));
    if (operation == starts_with) return z3::prefixof(term(parts[1]), text);
    if (operation == ends_with) return z3::suffixof(term(parts[1]), text);
    if (operation == contains) return text.contains(term(parts[1]));
    throw z3::exception("a letter can only be compared with a constant");
  }

  z3::expr of_double(Operation operation, const z3::expr& value) {
    if (operation == Operation::square_root) return made(Z3_mk_fpa_sqrt(z3_, nearest(), value));
    if (operation != Operation::round_down) throw z3::exception("Z3 has no trigonometry of floats");
    return made(Z3_mk_fpa_round_to_integral(z3_, made(Z3_mk_fpa_rtn(z3_)), value));
  }

  z3::expr of_reals(Operation operation, const z3::expr& first, const z3::expr& second) {
    if (operation == Operation::add) return made(Z3_mk_fpa_add(z3_, nearest(), first, second));
    if (operation == Operation::subtract) return made(Z3_mk_fpa_sub(z3_, nearest(), first, second));
    if (operation == Operation::multiply) return made(Z3_mk_fpa_mul(z3_, nearest(), first, second));
    if (operation == Operation::divide) return made(Z3_mk_fpa_div(z3_, nearest(), first, second));
    throw z3::exception("Z3 has not Java's remainder of fractions");
  }

  static z3::expr of_bits(Operation operation, const z3::expr& first, const z3::expr& second) {
    using enum Operation;
    const z3::expr distance = second & static_cast<int>(first.get_sort().bv_size() - 1);
    if (operation == add) return first + second;
    if (operation == subtract) return first - second;
    if (operation == multiply) return first * second;
    if (operation == divide) return first / second;
    if (operation == Operation::remainder) return z3::srem(first, second);
    if (operation == shift_left) return z3::shl(first, distance);
    if (operation == shift_right) return z3::ashr(first, distance);
    if (operation == shift_right_unsigned) return z3::lshr(first, distance);
    if (operation == bit_and) return first & second;
    return operation == bit_or ? first | second : first ^ second;
  }

  z3::context& z3_;
};

}  // namespace

Z3Backend::Z3Backend(unsigned max_steps) : max_steps_(max_steps) {}
Z3Backend::~Z3Backend() = default;

Z3Backend::Answer Z3Backend::solve(std::span<const Expr> conditions) {
  if (!context_) context_ = std::make_unique<z3::context>();
  try {
    Translator translator(*context_);
    z3::solver solver(*context_, z3::solver::simple());
    solver.set("rlimit", max_steps_);
    solver.set("timeout", max_millis);
    solver.set("ctrl_c", false);
    std::map<std::string, Expr> variables;
    for (const Expr& condition : conditions) {
      solver.add(translator.term(condition));
      condition.collect(variables);
    }
    const z3::check_result result = solver.check();
    if (result != z3::sat) return {.is_impossible = result == z3::unsat};
    const z3::model model = solver.get_model();
    Assignment values;
    for (const auto& [name, variable] : variables)
      values[name] = translator.value_of(variable, model);
    return {values};
  } catch (const z3::exception&) {
    return {};  // the path is recorded as one that could not be solved
  }
}

}  // namespace capuchin::symbolic
