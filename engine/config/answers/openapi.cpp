#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "config/answers/answers.h"
#include "internet/message.h"

namespace capuchin {
namespace {

using Kind = Schema::Kind;

constexpr double largest_bound = 1e300;

// An empty value in YAML or a null in JSON.
bool is_null(const Item& item) {
  return item.kind == Item::Kind::scalar && (item.scalar.empty() || item.scalar == "null");
}

class OpenApiReader {
 public:
  OpenApiReader(const Item& root, const Reading& reading)
      : root_(root), reading_(reading), api_(reading.config.api) {}

  void read() {
    constexpr auto methods =
        std::to_array<std::string_view>({"get", "post", "put", "patch", "delete"});
    const std::size_t known = api_.operations.size();
    for (const Item& path : root_.at("paths").entries()) {
      if (!path.key.starts_with('/')) continue;  // an extension
      for (const Item& operation : resolved(path).entries()) {
        if (std::ranges::count(methods, operation.key) > 0) read_operation(path.key, operation);
      }
    }
    if (api_.operations.size() == known) root_.at("paths").fail("there is no operation here");
    // Not by recursion, since a chain of types may be as long as the file.
    while (!unread_.empty()) {
      const auto [name, type] = unread_.back();
      unread_.pop_back();
      api_.types[name] = schema_of(*type, 0);
    }
  }

 private:
  const Item& target_of(const Item& reference) const {
    const std::string& pointer = reference.text();
    if (!pointer.starts_with("#/"))
      reference.fail("a $ref must lead into this file; bundle the files into one");
    const Item* at = &root_;
    for (const absl::string_view part : absl::StrSplit(pointer.substr(2), '/')) {
      const std::string key =
          replaced(replaced(url_decoded(std::string(part)), "~1", "/"), "~0", "~");
      const double index = at->kind == Item::Kind::list ? number_in(key).value_or(-1) : -1;
      at = index >= 0 && index < static_cast<double>(at->children.size())
               ? &at->children[static_cast<std::size_t>(index)]
           : at->is_table() ? at->find(key)
                            : nullptr;
      if (at == nullptr) reference.fail(fmt::format("there is no {}", pointer));
    }
    return *at;
  }

  const Item& resolved(const Item& item) const {
    const Item* at = &item;
    for (std::size_t steps = 0; at->is_table() && at->find("$ref") != nullptr; ++steps) {
      if (steps == max_item_depth) item.fail("these references lead in a circle");
      at = &target_of(at->at("$ref"));
    }
    return *at;
  }

  // Its first success. One that is no JSON is left to invention.
  void read_operation(const std::string& path, const Item& item) {
    ApiDescription::Operation operation{item.place, absl::AsciiStrToUpper(item.key), path};
    const Item* responses = item.find("responses");
    if (responses == nullptr) return;
    const auto all = responses->entries();
    const auto success =
        std::ranges::find_if(all, [](const Item& each) { return each.key.starts_with('2'); });
    const Item* chosen = success != all.end() ? &*success : responses->find("default");
    if (chosen == nullptr) return;
    operation.status =
        static_cast<int>(std::clamp(number_in(chosen->key).value_or(0), 200.0, 299.0));
    const Item& response = resolved(*chosen);
    const Item* schema = response.is_table() ? response.find("schema") : nullptr;  // Swagger 2
    if (const Item* content = response.is_table() ? response.find("content") : nullptr) {
      const auto kinds = content->entries();
      const auto json = std::ranges::find_if(kinds, [](const Item& each) {
        return each.key.find("json") != std::string::npos || each.key == "*/*";
      });
      if (json == kinds.end() && !kinds.empty()) return;
      if (json != kinds.end() && json->is_table()) schema = json->find("schema");
    }
    if (schema != nullptr) operation.body = schema_of(*schema, 0);
    api_.operations.push_back(std::move(operation));
  }

  static void read_type(const Item& item, Schema& schema) {
    constexpr auto kinds = std::to_array({Kind::unknown, Kind::text, Kind::integer, Kind::number,
                                          Kind::boolean, Kind::list, Kind::object, Kind::text});
    schema.nullable = item.flag_at("nullable") || item.flag_at("x-nullable");
    for (const Item& type : item.items_at("type")) {
      const Kind kind = is_null(type)
                            ? Kind::unknown
                            : kinds.at(type.choice({"null", "string", "integer", "number",
                                                    "boolean", "array", "object", "file"}));
      schema.nullable |= kind == Kind::unknown;
      if (schema.kind == Kind::unknown) schema.kind = kind;
    }
    if (item.find("properties") != nullptr) schema.kind = Kind::object;
    if (item.find("items") != nullptr) schema.kind = Kind::list;
  }

  static void read_values(const Item& item, Schema& schema) {
    for (const char* key : {"enum", "const"}) {
      for (const Item& choice : item.items_at(key)) {
        if (choice.kind == Item::Kind::scalar && !is_null(choice))
          schema.choices.push_back(choice.scalar);
      }
    }
    if (schema.kind == Kind::unknown && !schema.choices.empty()) schema.kind = Kind::text;
    if (schema.kind != Kind::text)
      std::erase_if(schema.choices, [](const std::string& each) { return !number_in(each); });
    if (const Item* format = item.find("format")) schema.format = format->text();
    if (const Item* example = item.find("example")) schema.example = example->scalar;
    // An exclusive bound is no value that the server may send.
    const auto bound = [&](Item::Words keys, const char* exclusive,
                           double step) -> std::optional<double> {
      const Item* strict = item.find(exclusive);
      if (strict != nullptr && number_in(strict->scalar))
        return strict->number(-largest_bound, largest_bound) + step;
      for (const std::string_view key : keys) {
        if (const Item* found = item.find(key))
          return found->number(-largest_bound, largest_bound) +
                 (strict != nullptr && strict->flag() ? step : 0);
      }
      return std::nullopt;
    };
    const double step = schema.kind == Kind::integer ? 1 : 0.001;
    schema.least = bound({"minimum", "minLength", "minItems"}, "exclusiveMinimum", step);
    schema.most = bound({"maximum", "maxLength", "maxItems"}, "exclusiveMaximum", -step);
  }

  void read_parts(const Item& item, std::size_t depth, Schema& schema) {
    if (const Item* items = item.find("items")) schema.parts = {schema_of(*items, depth + 1)};
    if (const Item* properties = item.find("properties")) {
      for (const Item& property : properties->entries()) {
        if (property.is_table() && property.flag_at("writeOnly")) continue;
        Schema& field = schema.parts.emplace_back(schema_of(property, depth + 1));
        field.key = property.key;
        field.optional = true;
      }
    }
    const Item* others = item.find("additionalProperties");
    if (schema.parts.empty() && others != nullptr && others->is_table()) {
      schema.kind = Kind::map;
      schema.parts = {schema_of(*others, depth + 1)};
    }
  }

  // All of `allOf` hold together. Of `oneOf` and `anyOf`, the first that is not null is taken.
  void read_combinations(const Item& item, std::size_t depth, Schema& schema) {
    for (const char* key : {"allOf", "oneOf", "anyOf"}) {
      const bool takes_all = std::string_view(key) == "allOf";
      bool has_one = false;
      for (const Item& each : item.items_at(key)) {
        const bool stands_alone =
            schema.kind == Kind::unknown && (!takes_all || item.items_at(key).size() == 1);
        // A type that is one of its own subtypes would go on for ever.
        if (!stands_alone && !takes_all && depth > 0) continue;
        Schema part = schema_of(stands_alone ? each : resolved(each), depth + 1);
        const bool nullable = schema.nullable || (part.nullable && (!takes_all || stands_alone));
        if (part.kind == Kind::unknown || (has_one && !takes_all)) {
          schema.nullable = nullable;
          continue;
        }
        has_one = true;
        if (schema.kind == Kind::unknown) {
          schema = std::move(part);
        } else if (schema.kind == Kind::object) {
          std::ranges::move(part.parts, std::back_inserter(schema.parts));
        }
        schema.nullable = nullable;
      }
    }
  }

  Schema schema_of(const Item& item, std::size_t depth) {
    if (depth > max_item_depth) item.fail("this type is made of itself");
    reading_.allowance.spend(item.place, sizeof(Schema));
    if (!item.is_table()) return {};  // true, which allows anything
    Schema schema;
    const Item& whole = resolved(item);
    const bool has_parts = &whole != &item && whole.is_table() &&
                           (whole.find("properties") != nullptr || whole.find("allOf") != nullptr ||
                            whole.find("oneOf") != nullptr || whole.find("anyOf") != nullptr ||
                            whole.find("items") != nullptr);
    if (has_parts) {
      read_type(whole, schema);
      schema.kind = Kind::object;
      schema.name = whole.place + " " + whole.key;
      if (named_.insert(schema.name).second) unread_.emplace_back(schema.name, &whole);
      return schema;
    }
    if (!whole.is_table()) return {};
    read_type(whole, schema);
    read_values(whole, schema);
    read_parts(whole, depth, schema);
    read_combinations(whole, depth, schema);
    mark_required(whole, schema);
    return schema;
  }

  static void mark_required(const Item& item, Schema& schema) {
    for (const Item& name : item.items_at("required")) {
      for (Schema& field : schema.parts) field.optional &= field.key != name.scalar;
    }
    for (const Item& part : item.items_at("allOf")) {
      if (part.is_table()) mark_required(part, schema);
    }
  }

  const Item& root_;
  const Reading& reading_;
  ApiDescription& api_;
  std::set<std::string> named_;
  std::vector<std::pair<std::string, const Item*>> unread_;
};

}  // namespace

void read_openapi(const Item& name, const Reading& reading) {
  Allowance allowance = Allowance::for_answers();
  const Reading file{reading.of(name).path, reading.context, reading.config, allowance};
  const std::vector<Item> documents =
      Pattern::exact(".json").matches(file.path.extension().string())
          ? std::vector{parse_json(allowance.read(file.path), file.path, allowance)}
          : parse_yaml(file.path, allowance);
  if (documents.size() != 1 || !documents.front().is_table() ||
      (documents.front().find("openapi") == nullptr &&
       documents.front().find("swagger") == nullptr))
    name.fail(
        fmt::format("{} is no OpenAPI file, since it has no key \"openapi\"", file.path.string()));
  OpenApiReader(documents.front(), file).read();
}

}  // namespace capuchin
