#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "symbolic/expr.h"
#include "symbolic/program.h"

namespace capuchin::symbolic {

constexpr std::string_view string_type = "Ljava/lang/String;";

// What a register or a field holds. As in dex, null is the number 0, and a truth is 0 or 1. A boxed
// number is its number.
struct Value {
  std::optional<Expr> expr;  // a number or a string
  std::optional<std::size_t> object;
  std::string_view class_literal;
  std::optional<Expr> present;  // of a reference that may be null, or is a box

  // With none of these it is unknown: it comes from code that was not followed.
  bool is_known() const { return expr || object || !class_literal.empty(); }

  static Value of(Expr expr);
  static Value null() { return of(Expr(0)); }
  static Value truth(const Expr& condition) { return of(choose(condition, Expr(1), Expr(0))); }

  // Each is empty if the value is not of that kind. Dex does not say what a constant's bits are.
  std::optional<Expr> as(Sort sort) const;
  std::optional<std::string> literal() const;
  std::optional<Expr> is_not_null() const;
};

struct Object {
  std::string_view type;
  std::string input;  // its name, if it comes from outside
  std::map<std::string, Value, std::less<>> fields;
  std::optional<std::vector<Value>> items;  // of an array or a collection, if they are known
};

// Something from outside that a path has looked at. Its variable has its name, and whether it is
// there has its name and a question mark.
struct Input {
  std::string_view type;         // as it was asked for
  std::string_view narrowed_to;  // by a cast
  std::optional<Expr> value;     // of a number or a string
};

// Parts a name from that of the input which holds it.
constexpr char input_separator = '\n';

enum class PathEnd : std::uint8_t { returned, threw, too_long, out_of_steps, impossible, unsolved };

std::string_view name_of(PathEnd end);

struct Frame {
  Method method = nullptr;
  const dex::Code* code = nullptr;
  dex::BlockId block = 0;
  std::size_t next = 0;  // instruction
  std::vector<Value> registers;
  std::optional<dex::Register> result;  // in the caller's frame
  int depth = 0;
};

// One way through the code, so far. Copies share the objects that neither has changed.
class Path {
 public:
  Value add_object(Object object);
  // Null unless the value is an object.
  const Object* object_of(const Value& value) const;
  Object* changing(const Value& value);
  const std::vector<std::shared_ptr<Object>>& objects() const { return heap_; }

  // The same name gives the same variables. A number is always there.
  Value read_input(const std::string& name, std::string_view type,
                   const std::optional<Constant>& usual = std::nullopt);
  static Expr presence_of(const std::string& name) { return Expr::variable(name + "?", true); }

  // Whether it tells something of the inputs.
  bool depends_on_input(const Value& value) const;

  std::vector<Frame> frames;
  std::map<std::pair<std::string_view, std::string_view>, Value> statics;
  std::map<std::string, Input> inputs;
  std::vector<Expr> conditions;
  Assignment values;            // of the inputs, which take this path
  std::set<std::string> marks;  // left by the models
  std::size_t steps = 0;
  std::optional<PathEnd> end;

 private:
  std::vector<std::shared_ptr<Object>> heap_;
};

// Empty for a type that is neither a primitive nor a string.
std::optional<Sort> sort_of(std::string_view type);

}  // namespace capuchin::symbolic
