#include "analysis/sent_intents.h"

#include <algorithm>

#include "analysis/extra_types.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using namespace symbolic;

constexpr std::string_view component_name_type = "Landroid/content/ComponentName;";
constexpr std::string_view class_type = "Ljava/lang/Class;";
constexpr int max_nesting = 4;

// An intent's or a bundle's fields have these names, or "extra TYPE KEY", or "category NAME".
constexpr std::string_view extra_mark = "extra ";
constexpr std::string_view category_mark = "category ";
constexpr auto doubt = "doubt";

void put_extra(const Call& call, Object& holder) {
  const dex::Prototype prototype(call.method.descriptor);
  const std::optional<std::string> key = call.argument(1).literal();
  if (key && prototype.parameters.size() == 2) {
    holder.fields[std::string(extra_mark)
                      .append(type_for(call.method.name, prototype.parameters[1]))
                      .append(" ")
                      .append(*key)] = call.argument(2);
  } else if (const Object* other = call.path.object_of(call.argument(1))) {
    for (const auto& [name, value] : other->fields) {
      if (name.starts_with(extra_mark) || name == doubt) holder.fields[name] = value;
    }
  } else {
    holder.fields[doubt];
  }
}

// Constructors and setters tell by the types of their parameters what they set.
void set_parts(const Call& call, Object& intent) {
  const dex::Prototype prototype(call.method.descriptor);
  const bool names_class = call.is("setClassName") || call.method.owner == component_name_type;
  for (std::size_t index = 0; index < prototype.parameters.size(); ++index) {
    const std::string_view type = prototype.parameters[index];
    const Value value = call.argument(index + 1);
    const Object* object = call.path.object_of(value);
    if (type == class_type || (type == string_type && names_class)) {
      intent.fields["class"] = value;
    } else if (type == string_type && call.is("addCategory")) {
      intent.fields[std::string(category_mark) +
                    value.literal().value_or("android.intent.category.DEFAULT")];
    } else if (type == string_type) {
      intent.fields[call.method.name.find("Type") == std::string_view::npos ? "action" : "type"] =
          value;
    } else if (type == uri_type) {
      intent.fields["data"] = value;
    } else if (object != nullptr && (type == component_name_type || type == intent_type)) {
      for (const auto& [name, part] : object->fields) intent.fields[name] = part;
    }
  }
}

Value of_uri(const Call& call) {
  std::optional<Expr> text = as_text(call.argument(0), string_type, call.path);
  if (!call.is("parse") && text) {
    const Expr more =
        as_text(call.argument(1), call.is("withAppendedId") ? "J" : string_type, call.path)
            .value_or(Expr(std::string("1")));
    text = Expr::of(Operation::concat,
                    {Expr::of(Operation::concat, {*text, Expr(std::string("/"))}), more});
  }
  return text ? call.path.add_object({uri_type, "", {{std::string(text_field), Value::of(*text)}}})
              : Value();
}

// Turns a path's objects into plain values, and notes whether it had to guess.
class Writer {
 public:
  explicit Writer(const Path& path) : path_(path) {}

  IntentCandidate candidate_of(const Object& object) {
    Intent intent{.action = text_in(object, "action", view_action),
                  .data = text_in(object, "data", sample_uri),
                  .type = text_in(object, "type", "text/plain"),
                  .extras = extras_in(object, 0)};
    for (const auto& [name, value] : object.fields) {
      if (name == "class")
        intent.component = value.class_literal.empty() ? value.literal().value_or("?")
                                                       : dex::java_name(value.class_literal);
      if (name.starts_with(category_mark))
        intent.categories.push_back(name.substr(category_mark.size()));
    }
    return {intent, IntentCandidate::Source::sender, certain_};
  }

 private:
  std::string text_of(const Value& value, std::string guess) {
    if (value.is_not_null().value_or(Expr(true)).as<bool>() == false) return {};
    const std::optional<std::string> text =
        as_text(value, string_type, path_).value_or(Expr()).as<std::string>();
    certain_ = certain_ && text;
    return text.value_or(std::move(guess));
  }

  std::string text_in(const Object& object, std::string_view name, std::string guess) {
    const auto found = object.fields.find(name);
    return found == object.fields.end() ? "" : text_of(found->second, std::move(guess));
  }

  std::vector<Extra> extras_in(const Object& holder, int depth) {
    certain_ = certain_ && !holder.fields.contains(doubt);
    std::vector<Extra> extras;
    for (const auto& [name, value] : holder.fields) {
      if (!name.starts_with(extra_mark) || depth == max_nesting) continue;
      const std::size_t space = name.find(' ', extra_mark.size());
      const std::string_view type =
          std::string_view(name).substr(extra_mark.size(), space - extra_mark.size());
      const Object* object = path_.object_of(value);
      Extra& extra = extras.emplace_back(sample_extra(
          name.substr(space + 1), type, object != nullptr && !sort_of(type) ? object->type : ""));
      const std::optional<Expr> plain =
          sort_of(type) ? value.as(sort_of(type).value_or(Sort::string)) : std::nullopt;
      if (plain && plain->is_constant()) {
        set_value(extra, plain->value());
      } else if (extra.type == "Uri") {
        extra.value = text_of(value, sample_uri);
      } else if (object != nullptr && object->type == bundle_type) {
        extra.items = extras_in(*object, depth + 1);
      } else {
        certain_ = false;
      }
    }
    return extras;
  }

  const Path& path_;
  bool certain_ = true;
};

}  // namespace

std::optional<Value> SentIntents::result_of(const Call& call) {
  const std::string_view owner = call.method.owner;
  const Value receiver = call.argument(0);
  if (call.is("getPackageName")) return Value::of(Expr(package_));
  if (owner == class_type && call.is("getName") && !receiver.class_literal.empty())
    return Value::of(Expr(dex::java_name(receiver.class_literal)));
  if ((owner == uri_type && call.is("parse")) || call.is("withAppendedId") ||
      call.is("withAppendedPath"))
    return of_uri(call);
  if (const std::optional<std::string> pattern = call.argument(2).literal();
      pattern && call.is("addURI"))
    provider_paths_.insert(*pattern);
  const bool is_followed = owner == intent_type || owner == bundle_type ||
                           owner == "Landroid/os/BaseBundle;" || owner == component_name_type;
  Object* object = is_followed ? call.path.changing(receiver) : nullptr;
  if (object == nullptr) return std::nullopt;
  if (call.method.name.starts_with("put")) {
    put_extra(call, *object);
  } else if ((call.is("<init>") || call.method.name.starts_with("set") || call.is("addCategory")) &&
             !call.is("setPackage")) {
    set_parts(call, *object);
  }
  return dex::result_type(call.method.descriptor) == intent_type ? receiver : Value();
}

bool SentIntents::is_of_interest(const Call& call, Method callee) const {
  const auto is_carrier = [](std::string_view type) {
    return type == intent_type || type == bundle_type;
  };
  const std::string_view result = dex::result_type(callee->ref.descriptor);
  return !is_library_type(callee->ref.owner) &&
         (is_carrier(result) || result == uri_type ||
          std::ranges::any_of(call.arguments, [&](const Value& each) {
            const Object* object = call.path.object_of(each);
            return !each.class_literal.empty() || (object != nullptr && is_carrier(object->type));
          }));
}

std::vector<IntentCandidate> SentIntents::candidates_of(const Path& path) {
  std::vector<IntentCandidate> candidates;
  for (const auto& object : path.objects()) {
    if (object->type == intent_type) candidates.push_back(Writer(path).candidate_of(*object));
  }
  return candidates;
}

}  // namespace capuchin::analysis
