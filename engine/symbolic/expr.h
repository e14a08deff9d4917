#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/fingerprint.h"

namespace capuchin::symbolic {

// A string is its bytes in UTF-8, so lengths and indices are Java's only for ASCII.
using Constant = std::variant<bool, std::int32_t, std::int64_t, float, double, std::string>;

// In the order of Constant's alternatives.
enum class Sort : std::uint8_t { boolean, int32, int64, float32, float64, string };

// Numbers behave as in Java: they overflow, shifts are masked, and NaN equals nothing.
enum class Operation : std::uint8_t {
  constant,
  variable,
  logical_not,
  logical_and,
  choose,  // a condition, and the values for true and for false
  equal,
  less,
  add,
  subtract,
  multiply,
  divide,  // by a whole zero gives zero: the path has ruled that out
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  convert,      // between the sorts of numbers, and between them and their decimal text
  square_root,  // these five are of doubles
  round_down,
  sine,
  cosine,
  arc_tangent,  // of y and x
  concat,
  length,
  substring,  // from, and up to
  char_at,
  index_of,
  starts_with,
  ends_with,
  contains,
};

// An immutable term. What has no variable in it is folded to a constant as it is made.
class Expr {
 public:
  explicit Expr(Constant value = false);
  // It has the value `usual` unless an assignment gives it another.
  static Expr variable(std::string name, Constant usual);
  static Expr of(Operation operation, std::vector<Expr> operands);
  Expr converted(Sort sort) const;

  Operation operation() const { return node_->operation; }
  Sort sort() const { return node_->sort; }
  const std::vector<Expr>& operands() const { return node_->operands; }
  const Constant& value() const { return node_->value; }  // of a constant, or a variable's usual
  const std::string& name() const { return node_->name; }
  Fingerprint hash() const { return node_->hash; }
  std::size_t size() const { return node_->size; }  // as a tree

  bool is_constant() const { return operation() == Operation::constant; }
  template <typename Type>
  std::optional<Type> as() const {
    const Type* held = is_constant() ? std::get_if<Type>(&value()) : nullptr;
    return held == nullptr ? std::nullopt : std::optional(*held);
  }

  // Adds the variables in it, by name, and the constants.
  void collect(std::map<std::string, Expr>& variables,
               std::vector<Constant>* constants = nullptr) const;

 private:
  struct Node {
    Operation operation;
    Sort sort;
    std::vector<Expr> operands;
    Constant value;
    std::string name;
    Fingerprint hash = 0;
    std::size_t size = 1;
  };

  explicit Expr(Node node);
  static Expr folded(Node node);

  std::shared_ptr<const Node> node_;
};

Expr operator!(const Expr& condition);
Expr equal(const Expr& first, const Expr& second);
Expr less(const Expr& first, const Expr& second);
Expr both(const Expr& first, const Expr& second);
Expr choose(const Expr& condition, const Expr& when_true, const Expr& when_false);

using Assignment = std::map<std::string, Constant>;

// Computes it as Java would. Nothing here depends on a solver, so it can check one.
Constant evaluate(const Expr& expr, const Assignment& assignment);
inline bool holds(const Expr& condition, const Assignment& assignment) {
  return std::get<bool>(evaluate(condition, assignment));
}

// As String.valueOf gives it, but for the form of large and small fractions.
std::string text_of(const Constant& value);

}  // namespace capuchin::symbolic
