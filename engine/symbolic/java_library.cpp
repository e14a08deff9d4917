#include <algorithm>
#include <array>
#include <cctype>

#include "dex/descriptor.h"
#include "symbolic/library.h"

namespace capuchin::symbolic {
namespace {

constexpr std::size_t max_items = 64;

Value known(const std::optional<Expr>& expr) { return expr ? Value::of(*expr) : Value(); }

Expr length_of(const Expr& text) { return Expr::of(Operation::length, {text}); }

// Of the last parameter.
std::optional<Expr> last_as_text(const Call& call) {
  const dex::Prototype prototype(call.method.descriptor);
  if (prototype.parameters.size() != 1) return std::nullopt;
  return as_text(call.arguments.back(), prototype.parameters.back(), call.path);
}

// A string equals nothing but a string.
Value equality(const Value& first, const Value& second) {
  const std::optional<Expr> first_is_there = first.is_not_null();
  const std::optional<Expr> second_is_there = second.is_not_null();
  if (!first_is_there || !second_is_there || (first.object && second.object)) return {};
  if (!first.expr || !second.expr || first.expr->sort() != second.expr->sort())
    return Value::null();
  const bool are_texts = first.expr->sort() == Sort::string;
  return Value::truth(both(are_texts ? both(*first_is_there, *second_is_there) : Expr(true),
                           equal(*first.expr, *second.expr)));
}

// An input is taken to be in that form already.
Value normalised(const Call& call, const Expr& text) {
  std::optional<std::string> plain = text.as<std::string>();
  if (!plain) return Value::of(text);
  if (call.is("trim")) {
    plain->erase(0, plain->find_first_not_of(" \t\r\n"));
    plain->erase(plain->find_last_not_of(" \t\r\n") + 1);
  } else {
    const bool raises = call.is("toUpperCase");
    for (char& letter : *plain)
      letter =
          static_cast<char>((raises ? ::toupper : ::tolower)(static_cast<unsigned char>(letter)));
  }
  return Value::of(Expr(*plain));
}

Value part_of(const Call& call, const Expr& text) {
  const std::optional<Expr> from = call.argument(1).as(Sort::int32);
  if (!from) return {};
  if (call.is("charAt")) {
    call.assume(less(*from, length_of(text)));
    return Value::of(Expr::of(Operation::char_at, {text, *from}));
  }
  const std::optional<Expr> to =
      call.arguments.size() > 2 ? call.argument(2).as(Sort::int32) : length_of(text);
  if (!to) return {};
  call.assume(!less(length_of(text), call.arguments.size() > 2 ? *to : *from));
  return Value::of(Expr::of(Operation::substring, {text, *from, *to}));
}

Value of_string(const Call& call, const Expr& text) {
  if (call.is("equals") || call.is("equalsIgnoreCase"))
    return equality(Value::of(text), call.argument(1));
  if (call.is("toString") || call.is("intern")) return Value::of(text);
  if (call.is("length")) return Value::of(length_of(text));
  if (call.is("isEmpty")) return Value::truth(equal(text, Expr(std::string())));
  if (call.is("trim") || call.is("toLowerCase") || call.is("toUpperCase"))
    return normalised(call, text);
  if (call.is("substring") || call.is("charAt")) return part_of(call, text);
  const bool takes_letter = call.is("indexOf") && call.method.descriptor == "(I)I";
  const std::optional<Expr> other =
      takes_letter ? as_text(call.argument(1), "C", call.path) : last_as_text(call);
  if (!other) return {};
  if (call.is("contentEquals")) return Value::truth(equal(text, *other));
  if (call.is("concat")) return Value::of(Expr::of(Operation::concat, {text, *other}));
  if (call.is("indexOf")) return Value::of(Expr::of(Operation::index_of, {text, *other}));
  if (call.is("startsWith")) return Value::truth(Expr::of(Operation::starts_with, {text, *other}));
  if (call.is("endsWith")) return Value::truth(Expr::of(Operation::ends_with, {text, *other}));
  return call.is("contains") ? Value::truth(Expr::of(Operation::contains, {text, *other}))
                             : Value();
}

Value of_builder(const Call& call, Object& builder) {
  Value& text = builder.fields[std::string(text_field)];
  if (call.is("toString")) return text;
  if (call.is("<init>")) {
    text = call.method.descriptor.starts_with("(L") ? known(last_as_text(call))
                                                    : Value::of(Expr(std::string()));
    return {};
  }
  const std::optional<Expr> more = call.is("append") ? last_as_text(call) : std::nullopt;
  text = text.expr && more ? Value::of(Expr::of(Operation::concat, {*text.expr, *more})) : Value();
  return call.is("append") ? call.argument(0) : Value();
}

// Java's integer types, and the boxes of the others.
Value of_number(const Call& call) {
  const Value first = call.argument(0);
  const std::optional<Sort> result = sort_of(dex::result_type(call.method.descriptor));
  const bool parses = call.method.descriptor.starts_with("(Ljava/lang/String;)");
  if (parses && first.expr && first.expr->sort() == Sort::string) {
    const bool is_long = call.method.owner == "Ljava/lang/Long;";
    if (!is_long && call.method.owner != "Ljava/lang/Integer;") return {};
    const Expr number = first.expr->converted(is_long ? Sort::int64 : Sort::int32);
    if (first.present) call.assume(*first.present);
    if (!number.is_constant()) call.assume(equal(number.converted(Sort::string), *first.expr));
    return {.expr = number, .present = result ? std::nullopt : std::optional(Expr(true))};
  }
  if (call.is("valueOf") && first.expr) return {.expr = first.expr, .present = Expr(true)};
  if (call.method.name.ends_with("Value") && result) return known(first.as(*result));
  if (call.is("equals")) return equality(first, call.argument(1));
  const bool is_whole =
      call.method.owner == "Ljava/lang/Integer;" || call.method.owner == "Ljava/lang/Long;";
  return call.is("toString") && is_whole && call.arguments.size() == 1 && first.expr
             ? Value::of(first.expr->converted(Sort::string))
             : Value();
}

Value holds_item(const std::vector<Value>& items, const Value& sought) {
  Expr none(true);
  for (const Value& item : items) {
    const std::optional<Expr> is_it = equality(item, sought).is_not_null();
    if (!is_it) return {};
    none = both(none, !*is_it);
  }
  return Value::truth(!none);
}

Value of_collection(const Call& call, Object& collection) {
  if (call.is("<init>") && !call.method.descriptor.starts_with("(L")) collection.items.emplace();
  if (!collection.items || call.is("<init>")) return {};
  std::vector<Value>& items = *collection.items;
  const std::optional<std::string> key = call.argument(1).literal();
  const bool is_map = collection.type.ends_with("Map;");
  if (is_map && key && call.is("put")) {
    collection.fields[*key] = call.argument(2);
    items.push_back(call.argument(1));
    return {};
  }
  if (is_map && call.is("get"))
    return key && collection.fields.contains(*key) ? collection.fields[*key] : Value();
  if (call.is("contains") || call.is("containsKey")) return holds_item(items, call.argument(1));
  if (call.is("isEmpty")) return Value::truth(Expr(items.empty()));
  if (call.is("size") && collection.type.ends_with("List;"))
    return Value::of(Expr(static_cast<std::int32_t>(items.size())));
  if (call.is("get")) {
    const auto index = static_cast<std::size_t>(
        call.argument(1).expr.value_or(Expr()).as<std::int32_t>().value_or(-1));
    return index < items.size() ? items[index] : Value();
  }
  if (call.is("add") && call.arguments.size() == 2 && items.size() < max_items) {
    items.push_back(call.argument(1));
  } else {
    collection.items.reset();
  }
  return {};
}

bool is_box(std::string_view type) {
  constexpr auto boxes = std::to_array<std::string_view>(
      {"Ljava/lang/Integer;", "Ljava/lang/Long;", "Ljava/lang/Boolean;", "Ljava/lang/Short;",
       "Ljava/lang/Byte;", "Ljava/lang/Character;", "Ljava/lang/Number;"});
  return std::ranges::count(boxes, type) > 0;
}

std::optional<Value> of_utility(const Call& call) {
  const std::string_view owner = call.method.owner;
  Value first = call.argument(0);
  if (owner == string_type && call.is("valueOf")) return known(last_as_text(call));
  if (owner == "Ljava/util/Objects;" || owner == "Landroid/text/TextUtils;") {
    if (call.is("equals")) return equality(first, call.argument(1));
    if (call.is("requireNonNull") && first.present) call.assume(*first.present);
    if (call.is("requireNonNull")) return first;
    const std::optional<Expr> text = first.as(Sort::string);
    if (!call.is("isEmpty") || !text) return Value();
    return Value::truth(
        !both(first.present.value_or(Expr(true)), !equal(*text, Expr(std::string()))));
  }
  const Object* array = call.path.object_of(first);
  if (owner == "Ljava/util/Arrays;" && call.is("asList") && array != nullptr)
    return call.path.add_object({.type = "Ljava/util/ArrayList;", .items = array->items});
  return is_box(owner) ? std::optional(of_number(call)) : std::nullopt;
}

}  // namespace

std::optional<Expr> as_text(const Value& value, std::string_view type, const Path& path) {
  if (const Object* object = path.object_of(value)) {
    const auto text = object->fields.find(text_field);
    return text == object->fields.end() ? std::nullopt : text->second.as(Sort::string);
  }
  if (type == "I" || type == "J")
    return value.expr ? std::optional(value.expr->converted(Sort::string)) : std::nullopt;
  const std::optional<std::int32_t> letter =
      value.expr ? value.expr->as<std::int32_t>() : std::nullopt;
  if (type == "C" && letter && *letter < 0x80)
    return Expr(std::string(1, static_cast<char>(*letter)));
  return value.as(Sort::string);
}

std::optional<Value> result_in_java(const Call& call) {
  if (std::optional<Value> result = of_utility(call)) return result;
  const bool is_editable = call.method.owner == "Landroid/text/Editable;";
  if (!is_editable && !call.method.owner.starts_with("Ljava/")) return std::nullopt;
  const Value first = call.argument(0);
  const bool is_about_text = is_editable || call.method.owner == string_type ||
                             call.method.owner == "Ljava/lang/CharSequence;" ||
                             call.method.owner == dex::object_type;
  if (const std::optional<Expr> text = first.as(Sort::string); text && is_about_text)
    return of_string(call, *text);
  const Object* object = call.path.object_of(first);
  if (object == nullptr || !object->input.empty()) return std::nullopt;
  if (object->type == "Ljava/lang/StringBuilder;" || object->type == "Ljava/lang/StringBuffer;")
    return of_builder(call, *call.path.changing(first));
  const bool is_collection = object->type.ends_with("List;") || object->type.ends_with("Set;") ||
                             object->type.ends_with("Map;");
  if (object->type.starts_with("Ljava/util/") && is_collection)
    return of_collection(call, *call.path.changing(first));
  return std::nullopt;
}

}  // namespace capuchin::symbolic
