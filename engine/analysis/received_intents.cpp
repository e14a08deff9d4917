#include "analysis/received_intents.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/extra_types.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using namespace symbolic;

constexpr std::string_view list_type = "Ljava/util/List;";
constexpr std::string_view set_type = "Ljava/util/Set;";
constexpr int max_segments = 12;

std::string inside(const std::string& holder, std::string_view name) {
  return holder + input_separator + std::string(name);
}

// What a path has found out about its inputs.
class Reading {
 public:
  explicit Reading(const Path& path) : path_(path) {}

  bool is_there(const std::string& name) const {
    return path_.inputs.contains(name) && holds(Path::presence_of(name), path_.values);
  }
  bool is_solved(const std::string& name) const { return path_.values.contains(name); }

  // Empty unless it was read, and is there.
  std::optional<Constant> value(const std::string& name) const {
    if (!is_there(name)) return std::nullopt;
    const std::optional<Expr>& variable = path_.inputs.at(name).value;
    return variable ? std::optional(evaluate(*variable, path_.values)) : std::nullopt;
  }

  std::string text(const std::string& name) const {
    return text_of(value(name).value_or(std::string()));
  }

  // The last parts of the names of those that are there, directly inside the holder.
  std::vector<std::string> inside_of(const std::string& holder) const {
    const std::string prefix = inside(holder, "");
    std::vector<std::string> names;
    for (auto each = path_.inputs.lower_bound(prefix);
         each != path_.inputs.end() && each->first.starts_with(prefix); ++each) {
      if (is_there(each->first) &&
          each->first.find(input_separator, prefix.size()) == std::string::npos)
        names.push_back(each->first.substr(prefix.size()));
    }
    return names;
  }

  std::vector<Extra> extras_in(const std::string& holder) const {
    std::vector<Extra> extras;
    for (const std::string& key : inside_of(holder)) {
      const std::string name = inside(holder, key);
      const Input& input = path_.inputs.at(name);
      Extra& extra = extras.emplace_back(sample_extra(key, input.type, input.narrowed_to));
      if (const std::optional<Constant> chosen = value(name)) set_value(extra, *chosen);
      if (extra.items.empty()) extra.items = extras_in(name);
    }
    return extras;
  }

 private:
  const Path& path_;
};

// The type is settled by whoever reads it first.
Value presence(const Call& call, const std::string& holder) {
  const std::optional<std::string> key = call.argument(1).literal();
  if (!key) return {};
  const std::string name = inside(holder, *key);
  call.path.inputs.try_emplace(name, Input{dex::object_type});
  return Value::truth(Path::presence_of(name));
}

Value extra_of(const Call& call, const std::string& holder) {
  if (call.is("hasExtra") || call.is("containsKey")) return presence(call, holder);
  const std::optional<std::string> key = call.argument(1).literal();
  if (!key || !call.method.name.starts_with("get")) return {};
  const std::string name = inside(holder, *key);
  const std::string_view type =
      type_for(call.method.name, dex::result_type(call.method.descriptor));
  Input& input = call.path.inputs[name];
  if (input.type.empty() || input.type == dex::object_type) input.type = type;
  const Value second = call.argument(2);
  if (!second.class_literal.empty() && type.starts_with('L'))
    input.narrowed_to = second.class_literal;
  Value value = call.path.read_input(name, type);
  if (!value.expr) return value;
  const Sort sort = value.expr->sort();
  const std::optional<Expr> otherwise =
      call.arguments.size() > 2 || sort == Sort::string ? second.as(sort) : Expr(0).converted(sort);
  return otherwise ? Value::of(choose(Path::presence_of(name), *value.expr, *otherwise)) : value;
}

Value of_categories(const Call& call) {
  if (call.is("isEmpty")) return Value::null();  // Android has null for none
  return call.is("contains") || call.is("hasCategory") ? presence(call, "categories") : Value();
}

Value of_segments(const Call& call) {
  if (call.is("size")) {
    Value count = call.path.read_input("segment count", "I");
    if (count.expr)
      call.assume(both(!less(*count.expr, Expr(0)), less(*count.expr, Expr(max_segments))));
    return count;
  }
  const auto index = call.argument(1).expr.value_or(Expr()).as<std::int32_t>();
  if (!call.is("get") || !index || *index < 0 || *index >= max_segments) return {};
  return {.expr =
              call.path.read_input(inside("segments", std::to_string(*index)), string_type).expr};
}

std::string encoded(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    const bool is_plain = std::string_view("%&=#?/+ ").find(letter) == std::string_view::npos;
    result += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", int{letter});
  }
  return result;
}

std::string path_of(const Reading& read, std::string usual) {
  if (read.is_solved("path")) return read.text("path");
  std::vector<std::string> segments;
  for (int index = 0; index < max_segments; ++index) {
    const std::string name = inside("segments", std::to_string(index));
    if (!read.is_there(name)) continue;
    segments.resize(static_cast<std::size_t>(index), "1");
    segments.push_back(encoded(read.text(name)));
  }
  if (read.is_solved("segment count")) segments.resize(std::stoul(read.text("segment count")), "1");
  if (!segments.empty() || read.is_solved("segment count"))
    usual = fmt::format("/{}", fmt::join(segments, "/"));
  if (read.is_there("last segment"))
    usual = usual.substr(0, usual.rfind('/') + 1) + encoded(read.text("last segment"));
  return usual;
}

}  // namespace

Value ReceivedIntent::add_to(Path& path) { return path.add_object({intent_type, "intent"}); }

Value ReceivedIntent::of_intent(const Call& call) const {
  Path& path = call.path;
  if (call.is("getAction")) return path.read_input("action", string_type, usual_.action);
  if (call.is("getType") || call.is("resolveType"))
    return path.read_input("type", string_type, std::string("text/plain"));
  if (call.is("getDataString")) return path.read_input("data", string_type, usual_.data);
  if (call.is("getScheme")) return of_uri(call);
  if (call.is("getFlags")) return path.read_input("flags", "I", 0);
  if (call.is("getCategories")) return path.read_input("categories", set_type);
  if (call.is("getExtras")) return path.read_input("extras", bundle_type);
  if (call.is("hasCategory")) return of_categories(call);
  if (!call.is("getData"))
    return call.method.name.ends_with("Extra") ? extra_of(call, "extras") : Value();
  const Value text = path.read_input("data", string_type, usual_.data);
  Value uri = path.add_object({uri_type, "uri", {{std::string(text_field), text}}});
  uri.present = text.present;
  return uri;
}

Value ReceivedIntent::of_uri(const Call& call) const {
  Path& path = call.path;
  const Value whole = path.read_input("data", string_type, usual_.data);
  if (call.is("toString")) return {.expr = whole.expr};
  if (call.is("equals")) return call.argument(1).expr ? Value::null() : Value();
  if (call.is("getScheme")) return path.read_input("scheme", string_type, link_.scheme);
  if (call.is("getHost") || call.is("getAuthority"))
    return path.read_input("host", string_type, link_.host);
  if (call.is("getPort")) return path.read_input("port", "I", link_.port);
  if (call.is("getPath") || call.is("getEncodedPath"))
    return {.expr = path.read_input("path", string_type, link_.path).expr};
  if (call.is("getLastPathSegment"))
    return {.expr = path.read_input("last segment", string_type).expr};
  if (call.is("getPathSegments")) return path.add_object({list_type, "segments"});
  if (call.is("getFragment")) return path.read_input("fragment", string_type);
  const std::optional<std::string> key = call.argument(1).literal();
  return key && call.is("getQueryParameter") ? path.read_input(inside("query", *key), string_type)
                                             : Value();
}

std::optional<Value> ReceivedIntent::result_of(const Call& call) {
  if (call.is("getIntent") && call.method.descriptor == "()Landroid/content/Intent;")
    return add_to(call.path);
  if (call.is("getPackageName")) return Value::of(Expr(package_));
  if (call.is("finish")) call.path.marks.insert(finishes);
  const Object* receiver = call.path.object_of(call.argument(0));
  if (receiver == nullptr || receiver->input.empty()) return std::nullopt;
  const std::string name = receiver->input;
  if (name == "intent") return of_intent(call);
  if (name == "uri") return of_uri(call);
  if (name == "categories") return of_categories(call);
  if (name == "segments") return of_segments(call);
  return receiver->type == bundle_type ? std::optional(extra_of(call, name)) : std::nullopt;
}

bool ReceivedIntent::is_of_interest(const Call& /*call*/, Method callee) const {
  return readers_.contains(callee);
}

std::string ReceivedIntent::link_for(const Path& path) const {
  const Reading read(path);
  if (!read.is_there("data") || read.is_solved("data")) return read.text("data");
  LinkParts link = link_;
  for (const auto& [name, part] :
       {std::pair{"scheme", &link.scheme}, {"host", &link.host}, {"fragment", &link.fragment}}) {
    if (path.inputs.contains(name)) *part = read.text(name);
  }
  if (read.is_solved("port")) link.port = std::stoi(read.text("port"));
  link.path = path_of(read, link.path);
  for (const std::string& key : read.inside_of("query"))
    link.query += fmt::format("{}{}={}", link.query.empty() ? "" : "&", encoded(key),
                              encoded(read.text(inside("query", key))));
  return link.joined();
}

IntentCandidate ReceivedIntent::candidate_of(const Path& path) const {
  const Reading read(path);
  Intent intent{.action = read.text("action"), .data = link_for(path), .type = read.text("type")};
  intent.blank_action = read.is_there("action") && intent.action.empty();
  if (read.is_solved("flags")) intent.flags = std::stoi(read.text("flags"));
  if (holds(Path::presence_of("categories"), path.values))
    intent.categories = read.inside_of("categories");
  if (read.is_there("categories") && intent.categories.empty())
    intent.categories = {"android.intent.category.DEFAULT"};
  if (holds(Path::presence_of("extras"), path.values)) intent.extras = read.extras_in("extras");
  if (read.is_there("extras") && intent.extras.empty())
    intent.extras = {sample_extra("any", string_type)};
  const bool certain = std::ranges::all_of(path.inputs, [&](const auto& input) {
    return read.is_solved(input.first) || !read.is_there(input.first);
  });
  return {intent,
          path.end == PathEnd::threw ? IntentCandidate::Source::failure
                                     : IntentCandidate::Source::branch,
          certain};
}

}  // namespace capuchin::analysis
