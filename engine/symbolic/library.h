#pragma once

#include <functional>
#include <optional>
#include <span>

#include "symbolic/path.h"

namespace capuchin::symbolic {

// A call that is about to be made.
struct Call {
  const dex::MemberRef& method;
  std::span<const Value> arguments;  // the receiver first
  Path& path;
  // Goes on only with inputs for which this holds, since the call throws for the others.
  std::function<void(const Expr&)> assume;

  bool is(std::string_view name) const { return method.name == name; }
  // Unknown beyond the last.
  Value argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : Value();
  }
};

// Stands in for the code that is not the app's, and says which of the app's is worth following.
class Library {
 public:
  virtual ~Library() = default;

  // Empty if there is no model of the method.
  virtual std::optional<Value> result_of(const Call& call) = 0;

  // Asked of a method that is given no input, and is not small.
  virtual bool is_of_interest(const Call& call, Method callee) const = 0;

  // Whether the method is never followed, but left to result_of().
  virtual bool stands_in_for(Method /*callee*/) const { return false; }

  // Whether the objects in this input's fields, and its elements, are inputs too.
  virtual bool looks_into(std::string_view /*input*/) const { return false; }
};

// Strings, their builders, boxes and collections.
std::optional<Value> result_in_java(const Call& call);

// What String.valueOf makes of a value of that type, if it is known.
std::optional<Expr> as_text(const Value& value, std::string_view type, const Path& path);

// An object that stands for a text, such as a builder or a URI, has it in this field.
constexpr std::string_view text_field = "text";

}  // namespace capuchin::symbolic
