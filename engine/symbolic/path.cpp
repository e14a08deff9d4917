#include "symbolic/path.h"

#include <array>
#include <bit>

namespace capuchin::symbolic {
namespace {

// A loop can double a term with each turn.
constexpr std::size_t max_term_size = 200;
constexpr std::size_t max_text_bytes = 2000;

}  // namespace

Value Value::of(Expr expr) {
  const auto* text = std::get_if<std::string>(&expr.value());
  if (expr.size() > max_term_size || (text != nullptr && text->size() > max_text_bytes)) return {};
  return {.expr = std::move(expr)};
}

std::optional<Expr> Value::as(Sort sort) const {
  if (!expr || expr->sort() == sort) return expr;
  if (const auto bits = expr->as<std::int32_t>(); bits && sort == Sort::float32)
    return Expr(std::bit_cast<float>(*bits));
  if (const auto bits = expr->as<std::int64_t>(); bits && sort == Sort::float64)
    return Expr(std::bit_cast<double>(*bits));
  return std::nullopt;
}

std::optional<std::string> Value::literal() const {
  return expr ? expr->as<std::string>() : std::nullopt;
}

std::optional<Expr> Value::is_not_null() const {
  if (present || !is_known()) return present;
  return expr && expr->sort() == Sort::int32 ? !equal(*expr, Expr(0)) : Expr(true);
}

std::string_view name_of(PathEnd end) {
  constexpr std::array<std::string_view, 6> names{"returned",     "threw",      "too-long",
                                                  "out-of-steps", "impossible", "unsolved"};
  return names.at(static_cast<std::size_t>(end));
}

std::optional<Sort> sort_of(std::string_view type) {
  if (type == string_type || type == "Ljava/lang/CharSequence;") return Sort::string;
  if (type.size() != 1 || type == "V" || type == "L") return std::nullopt;
  return type == "J"   ? Sort::int64
         : type == "F" ? Sort::float32
         : type == "D" ? Sort::float64
                       : Sort::int32;
}

Value Path::add_object(Object object) {
  heap_.push_back(std::make_shared<Object>(std::move(object)));
  return {.object = heap_.size() - 1};
}

const Object* Path::object_of(const Value& value) const {
  return value.object ? heap_[*value.object].get() : nullptr;
}

Object* Path::changing(const Value& value) {
  if (!value.object) return nullptr;
  std::shared_ptr<Object>& object = heap_[*value.object];
  if (object.use_count() > 1) object = std::make_shared<Object>(*object);
  return object.get();
}

Value Path::read_input(const std::string& name, std::string_view type,
                       const std::optional<Constant>& usual) {
  const std::optional<Sort> sort = sort_of(type);
  Input& input = inputs.try_emplace(name, Input{type}).first->second;
  if (sort_of(input.type) != sort || (input.type == "Z") != (type == "Z")) return {};
  if (!sort) {
    Value object = add_object({input.narrowed_to.empty() ? type : input.narrowed_to, name});
    object.present = presence_of(name);
    return object;
  }
  if (!input.value)
    input.value = Expr::variable(
        name, type == "Z" ? Constant(true)
                          : usual.value_or(Expr(type == "C" ? 'a' : 1).converted(*sort).value()));
  if (type == "Z") return Value::truth(*input.value);
  return {.expr = input.value,
          .present = sort == Sort::string ? std::optional(presence_of(name)) : std::nullopt};
}

bool Path::depends_on_input(const Value& value) const {
  const Object* object = object_of(value);
  return (value.expr && !value.expr->is_constant()) ||
         (object != nullptr && !object->input.empty());
}

}  // namespace capuchin::symbolic
