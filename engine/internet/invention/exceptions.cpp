#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>

#include "base/hash.h"
#include "internet/invention/composer.h"
#include "internet/invention/learner.h"

namespace capuchin {
namespace {

using Kind = Schema::Kind;
using Format = EndpointModel::Format;

// What the parsers say when a value is of another kind than they want.
constexpr auto demands = std::to_array<std::pair<Kind, const char*>>({
    {Kind::list,
     R"(Expected (BEGIN_ARRAY|start of the array|'\[|(class \S*)?JsonArray)|converted to JSONArray|(?i:not a JSON ?Array)|)"
     R"((type|instance of) `?(java\.util\.\w*(List|Set|Collection)|\[)|cast to (class )?(\S*(JSON|Json)Array|java\.util\.\w*List))"},
    {Kind::object,
     R"(Expected (BEGIN_OBJECT|start of the object|'\{|(class \S*)?JsonObject)|converted to JSONObject|(?i:not a JSON ?Object)|)"
     R"(no String-argument constructor|cast to (class )?(\S*(JSON|Json)Object|java\.util\.\w*Map))"},
    {Kind::boolean,
     R"(Expected (a boolean|BOOLEAN|valid boolean)|converted to boolean|cast to (class )?java\.lang\.Boolean)"},
    {Kind::integer,
     R"(Expected (an int|a long|NUMBER|numeric literal)|converted to (int|long)|cast to (class )?java\.lang\.(Integer|Long))"},
    {Kind::number,
     R"(Expected a double|converted to double|cast to (class )?java\.lang\.(Double|Number))"},
    {Kind::text,
     R"(Expected (a string|STRING|string literal|quotation mark|beginning of the string|(class \S*)?JsonPrimitive)|is not a JsonPrimitive|)"
     R"(cast to (class )?java\.lang\.String)"},
});

std::optional<Kind> kind_demanded_by(const std::string& message) {
  static const std::deque<RE2> compiled = [] {
    std::deque<RE2> all;
    for (const auto& [kind, pattern] : demands) all.emplace_back(pattern);
    return all;
  }();
  for (std::size_t index = 0; index < demands.size(); ++index) {
    if (RE2::PartialMatch(message, compiled[index])) return demands.at(index).first;
  }
  return std::nullopt;
}

class Lesson {
 public:
  Lesson(const ParseHint& hint, const Served& served, const DatePatterns& patterns,
         AnswerModel& model, std::set<ShapeId>& revised)
      : hint_(hint),
        message_(hint.other),
        served_(served),
        patterns_(patterns),
        model_(model),
        revised_(revised) {}

  bool take() {
    static const RE2 xml("XmlPullParser|SAX|Expat|ElementException");
    if (add_pin()) return true;
    if (served_.answers.empty()) return false;
    if (RE2::PartialMatch(hint_.text, xml)) return turn_to_xml();
    if (const std::optional<Kind> kind = kind_demanded_by(message_)) return give_kind(*kind);
    return add_choices() || require_field() || lengthen_lists() || reword_values() || guess_again();
  }

 private:
  bool add_pin() {
    static const RE2 refusal(R"(Pinned certificates for (\S+):\s+sha\d+/(\S+))");
    std::string host;
    std::string pin;
    return RE2::PartialMatch(message_, refusal, &host, &pin) &&
           model_.pins.try_emplace(host, from_base64(pin).value_or("")).second;
  }

  // An answer that a fault has replaced may be the one that the app could not read.
  std::vector<EndpointModel*> recent_endpoints() {
    std::vector<EndpointModel*> all;
    if (served_.step_of_a_fault && served_.is_recent(*served_.step_of_a_fault)) return all;
    for (const auto& [key, step] : served_.answers) {
      if (served_.is_recent(step) && step == served_.answers.back().step)
        all.push_back(&model_.endpoints.at(key));
    }
    return all;
  }

  bool turn_to_xml() {
    static const RE2 any_probe(fmt::format(R"({}(\d+))", shape_mark));
    const std::optional<ShapeId> named = probe_after(any_probe);
    EndpointModel* endpoint = likeliest([&](const EndpointModel& each, const Shape& root) {
      if (named) return each.root == named || root.item == named;
      return each.format == Format::json && root.kind == Kind::unknown;
    });
    if (endpoint == nullptr) return false;
    // A strict reader has refused the probe.
    if (endpoint->format == Format::xml) return std::exchange(endpoint->has_xml_probe, false);
    if (++model_.at(endpoint->root).revisions > max_revisions) return false;
    model_.set_kind(endpoint->root, Kind::unknown);
    endpoint->format = Format::xml;
    endpoint->is_format_a_guess = !named;
    return true;
  }

  bool revise(ShapeId id, Kind kind) {
    Shape& shape = model_.at(id);
    if (shape.is_given || shape.revisions >= max_revisions || revised_.contains(id) ||
        !model_.set_kind(id, kind))
      return false;
    ++shape.revisions;
    revised_.insert(id);
    return true;
  }

  std::optional<ShapeId> probe_after(const RE2& start) const {
    ShapeId id = 0;
    return RE2::PartialMatch(message_, start, &id) && served_.shapes.contains(id)
               ? std::optional(id)
               : std::nullopt;
  }

  // The app has taken a mark for an entry of a map.
  bool turn_to_map(ShapeId id, Kind kind) {
    if (model_.at(id).kind != Kind::unknown || !revise(id, Kind::map)) return false;
    model_.set_kind(model_.at(id).item.value(), kind);
    return true;
  }

  std::optional<ShapeId> part_of(ShapeId id, const std::string& key, bool is_an_index) const {
    const Shape& shape = model_.at(id);
    if (shape.kind == (is_an_index ? Kind::list : Kind::map)) return shape.item;
    const auto field = std::ranges::find(shape.fields, key, &Field::key);
    return is_an_index || field == shape.fields.end() ? std::nullopt : std::optional(field->shape);
  }

  // The shapes at a path such as $.items[0].name, in the latest answers first.
  std::vector<ShapeId> shapes_at(const std::string& path) const {
    static const RE2 step(R"(\.([^.\[]*)|\['([^']*)'\]|(\[\d+\]))");
    std::vector<ShapeId> all;
    for (const Served::Answer& answer : std::views::reverse(served_.answers)) {
      std::optional<ShapeId> at = model_.endpoints.at(answer.endpoint).root;
      re2::StringPiece rest(path);
      std::array<std::string, 3> parts;
      while (at && RE2::Consume(&rest, step, parts.data(), &parts[1], &parts[2]))
        at = part_of(*at, parts[0] + parts[1], !parts[2].empty());
      if (at) all.push_back(*at);
    }
    return all;
  }

  std::optional<std::string> path() const {
    static const RE2 pattern(R"((?:path:?|missing at) \$(\S*))");
    std::string found;
    return RE2::PartialMatch(message_, pattern, &found) ? std::optional(found) : std::nullopt;
  }

  // The shapes that have the key which the app read last, as long as their kind is a guess.
  std::vector<ShapeId> shapes_of_the_last_key() const {
    std::vector<ShapeId> all;
    for (const ShapeId owner : served_.shapes) {
      const auto part =
          hint_.shape.value_or(owner) == owner && model_.at(owner).kind == Kind::object
              ? part_of(owner, hint_.schema.key, false)
              : std::nullopt;
      if (part && model_.at(*part).is_guess) all.push_back(*part);
    }
    return all;
  }

  // Of several answers that nothing has read, the first is the likeliest to have been refused. If
  // it was another, that one has its turn next.
  EndpointModel* likeliest(const std::function<bool(const EndpointModel&, const Shape&)>& may_be) {
    std::vector<EndpointModel*> all = recent_endpoints();
    std::erase_if(all,
                  [&](const EndpointModel* each) { return !may_be(*each, model_.at(each->root)); });
    const auto revisions = [this](const EndpointModel* each) {
      return model_.at(each->root).revisions;
    };
    return all.empty() ? nullptr : *std::ranges::min_element(all, {}, revisions);
  }

  bool give_root(Kind kind) {
    EndpointModel* endpoint = likeliest([&](const EndpointModel& each, const Shape& root) {
      if (each.format == Format::xml) return each.is_format_a_guess && root.kind == Kind::unknown;
      if (kind != Kind::object) return root.kind == Kind::unknown;
      return root.kind == Kind::list && model_.at(root.item.value()).kind == Kind::unknown;
    });
    if (endpoint == nullptr) return false;
    const bool was_xml = std::exchange(endpoint->format, Format::json) == Format::xml;
    return revise(endpoint->root, kind) || was_xml;
  }

  // A demand of a list that is one already is about its items.
  bool revise_or_its_item(ShapeId id, Kind kind) {
    const Shape& shape = model_.at(id);
    const bool is_of_the_item =
        shape.kind == Kind::list && (kind == Kind::list || shape.revisions > 0);
    return is_of_the_item ? model_.at(shape.item.value()).is_guess && revise(*shape.item, kind)
                          : revise(id, kind);
  }

  bool give_kind(Kind kind) {
    static const RE2 whole_object(
        fmt::format(R"(^(?:Value|Not a JSON \w+:) \{{"{}(\d+))", shape_mark));
    static const RE2 entry(fmt::format(R"((?:^Value |\$\S*[.']){}(\d+))", shape_mark));
    static const RE2 plain_value(R"(^Value (.*) at .* of type java\.lang\.String)");
    if (const auto id = probe_after(whole_object)) return revise(*id, kind);
    if (const auto id = probe_after(entry)) return turn_to_map(*id, kind);
    if (std::string value; RE2::PartialMatch(message_, plain_value, &value)) {
      return std::ranges::any_of(served_.texts, [&](const auto& text) {
        return text.first == value && model_.at(text.second).is_guess && revise(text.second, kind);
      });
    }
    const std::optional<std::string> at = path();
    if (at && !at->empty()) {
      // Gson names no key while it reads that of a map.
      if (at->ends_with('.')) {
        const auto owners = shapes_at(at->substr(0, at->size() - 1));
        if (std::ranges::any_of(owners, [&](ShapeId id) { return turn_to_map(id, kind); }))
          return true;
      }
      return std::ranges::any_of(shapes_at(*at), [&](ShapeId id) {
        return model_.at(id).fields.empty() && revise(id, kind);
      });
    }
    if (at || hint_.schema.key.empty()) return give_root(kind);
    return std::ranges::any_of(shapes_of_the_last_key(),
                               [&](ShapeId id) { return revise_or_its_item(id, kind); });
  }

  bool add_choices() {
    static const RE2 one_of(R"(Expected one of \[([^,\]]+))");
    std::string choice;
    if (!RE2::PartialMatch(message_, one_of, &choice)) return false;
    return std::ranges::any_of(shapes_at(path().value_or("")), [&](ShapeId id) {
      Shape& shape = model_.at(id);
      if (shape.kind != Kind::text || std::exchange(shape.is_enumeration, true)) return false;
      shape.choices = {choice};
      shape.outcome.clear();
      return true;
    });
  }

  bool require_field() {
    static const RE2 missing(
        R"((?:Required|Non-null) value '([^']+)'(?: \(JSON name '([^']+)'\))?)");
    std::string name;
    std::string key;
    if (!RE2::PartialMatch(message_, missing, &name, &key) || served_.step_of_a_fault) return false;
    bool changed = false;
    for (const ShapeId id : served_.shapes) {
      for (Field& field : model_.at(id).fields) {
        if (field.key != (key.empty() ? name : key)) continue;
        changed |= !std::exchange(field.is_required, true);
        field.is_left_out = false;
      }
    }
    return changed;
  }

  bool lengthen_lists() {
    static const RE2 past_the_end(R"((?i)index:? (\d{1,3})\b.*(?:length |size:? |\[0\.\.)(\d+))");
    constexpr auto lengths = std::to_array<std::size_t>({8, 48, 200});
    std::size_t index = 0;
    std::size_t length = 0;
    if (hint_.text.find("StringIndex") != std::string::npos ||
        !RE2::PartialMatch(message_, past_the_end, &index, &length) || index >= lengths.back())
      return false;
    bool changed = false;
    for (EndpointModel* endpoint : recent_endpoints()) {
      if (endpoint->tuning.list_length != length || index < length) continue;
      endpoint->tuning.list_length = *std::ranges::upper_bound(lengths, index);
      changed = true;
    }
    return changed;
  }

  bool next_date_pattern(Shape& shape) const {
    const std::vector<std::string>& all = patterns_();
    const auto turn = static_cast<std::size_t>(shape.date_refusals++);
    if (turn > all.size()) return false;
    shape.date_pattern = turn < all.size() ? all[turn] : "";
    return true;
  }

  bool reword(Shape& shape) const {
    static const RE2 date(
        "(?i)unparseable|could not be parsed|(failed|unable) to parse|invalid format|failed "
        "parsing|date");
    static const RE2 link("no protocol|UR[IL]");
    if (shape.kind != Kind::text || shape.is_enumeration) return false;
    if (!shape.choices.empty()) {
      std::ranges::move(std::exchange(shape.choices, {}), std::back_inserter(shape.others));
      return true;
    }
    const bool wants_a_number = hint_.text.ends_with("NumberFormatException");
    if (!wants_a_number && RE2::PartialMatch(message_, date)) return next_date_pattern(shape);
    const bool is_a_time = shape.meaning == Meaning::day || shape.meaning == Meaning::moment ||
                           shape.meaning == Meaning::expiry;
    const Meaning wanted = wants_a_number ? (is_a_time ? Meaning::epoch : Meaning::plain)
                           : message_.find("UUID") != std::string::npos ? Meaning::uuid
                           : RE2::PartialMatch(message_, link)          ? Meaning::url
                                                                        : shape.meaning;
    if (wanted == shape.meaning || ++shape.revisions > max_revisions) return false;
    shape.meaning = wanted;
    shape.date_pattern.clear();
    return true;
  }

  bool reword_values() {
    static const RE2 of_a_mark(fmt::format(R"(input string: "{}(\d+))", shape_mark));
    if (const auto id = probe_after(of_a_mark)) return turn_to_map(*id, Kind::number);
    bool changed = false;
    std::set<ShapeId> quoted = quoted_in(message_, served_);
    // Short values recur, and the last that the app has read is the likeliest.
    const auto is_another = [this](ShapeId id) { return model_.at(id).key != hint_.schema.key; };
    if (!std::ranges::all_of(quoted, is_another)) std::erase_if(quoted, is_another);
    for (const ShapeId id : quoted) {
      if (revised_.contains(id) || !reword(model_.at(id))) continue;
      revised_.insert(id);
      changed = true;
    }
    return changed;
  }

  // After R8, the message of a tree's cast tells nothing.
  bool guess_again() {
    static const RE2 of_a_cast(
        R"(java\.lang\.(ClassCast|IllegalState|IllegalArgument|UnsupportedOperation)Exception)");
    static const RE2 of_a_tree(R"(cast|is not a|^[\w$]+$)");
    if (!hint_.shape || !RE2::FullMatch(hint_.text, of_a_cast) ||
        !RE2::PartialMatch(message_, of_a_tree))
      return false;
    return std::ranges::any_of(shapes_of_the_last_key(), [&](ShapeId id) {
      const Shape& shape = model_.at(id);
      if (shape.kind != Kind::list)
        return shape.fields.empty() &&
               revise(id, shape.kind == Kind::text ? Kind::object : Kind::list);
      const Shape& item = model_.at(shape.item.value());
      return item.kind == Kind::unknown
                 ? revise(*shape.item, Kind::text)
                 : item.is_guess && item.fields.empty() && revise(id, Kind::text);
    });
  }

  const ParseHint& hint_;
  const std::string& message_;
  const Served& served_;
  const DatePatterns& patterns_;
  AnswerModel& model_;
  std::set<ShapeId>& revised_;  // in this step, in which one failure may have many messages
};

}  // namespace

bool learn_from_exceptions(const std::vector<ParseHint>& hints, const Served& served,
                           const DatePatterns& patterns, AnswerModel& model) {
  bool changed = false;
  std::set<ShapeId> revised;
  for (const ParseHint& hint : hints) {
    if (hint.kind == ParseHint::Kind::exception)
      changed |= Lesson(hint, served, patterns, model, revised).take();
  }
  return changed;
}

std::set<ShapeId> quoted_in(std::string message, const Served& served) {
  // Some parsers add all that they were given.
  static const RE2 document(R"re((?s)(JSON input:|\{").*)re");
  static const RE2 in_quotes(R"re("([^"]+)"|'([^']+)')re");
  constexpr std::size_t telling_length = 6;
  RE2::Replace(&message, document, "");
  std::string one;
  std::string other;
  RE2::PartialMatch(message, in_quotes, &one, &other);
  const std::string quoted = one + other;
  std::set<ShapeId> exact;
  std::set<ShapeId> alike;
  for (const auto& [text, shape] : served.texts) {
    if (!text.empty() && text == quoted) exact.insert(shape);
    // The app may have cut the value, or added to it.
    if ((text.size() >= telling_length && message.find(text) != std::string::npos) ||
        (quoted.size() >= telling_length && text.find(quoted) != std::string::npos))
      alike.insert(shape);
  }
  std::set<ShapeId>& all = exact.empty() ? alike : exact;
  const auto is_older = [&](ShapeId id) { return !served.latest_shapes.contains(id); };
  if (!std::ranges::all_of(all, is_older)) std::erase_if(all, is_older);
  return all;
}

}  // namespace capuchin
