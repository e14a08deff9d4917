#include "internet/invention/learner.h"

#include <re2/re2.h>

#include <algorithm>

namespace capuchin {
namespace {

using Source = AnswerModel::Source;

bool tells_of_failure(const std::string& constant) {
  static const RE2 words(
      R"((?i).*(err|fail|invalid|denied|unknown|expired|closed|deleted|removed|not[ _-]?found|unauthori[sz]ed|exceeded|zero_results).*|null|nil|none|n/?a|false|no|ko|undefined|-+\d*|[45]\d\d|\W*)");
  return RE2::FullMatch(constant, words);
}

bool add_constant(const std::string& constant, bool is_certain, bool is_at_the_top, Shape& shape) {
  constexpr std::size_t max_constants = 24;
  static const RE2 identifier(R"([\w.-]{1,40})");
  const bool is_a_word = shape.meaning == Meaning::word || shape.meaning == Meaning::outcome;
  // Any other comparison may be one with the text that a view showed before.
  if (!is_certain && !(is_a_word && RE2::FullMatch(constant, identifier))) return false;
  if (shape.is_given || shape.choices.size() + shape.others.size() >= max_constants ||
      std::ranges::count(shape.choices, constant) + std::ranges::count(shape.others, constant) > 0)
    return false;
  if (!shape.is_enumeration &&
      (tells_of_failure(constant) || !(is_a_word || shape.meaning == Meaning::plain))) {
    shape.others.push_back(constant);
    return false;
  }
  shape.choices.push_back(constant);
  if (shape.meaning != Meaning::outcome || !is_at_the_top) return true;
  // The other constants get a trial.
  if (!shape.outcome.empty()) return false;
  shape.outcome = constant;
  return true;
}

// A key that the request has named, as in ?ids=bitcoin, goes with the request.
void tie_keys_to_parameters(Shape& shape, const Served& served) {
  for (Field& field : shape.fields) {
    const auto parameter = served.parameters.find(field.key);
    if (parameter != served.parameters.end() && shape.fields.size() == 1)
      field.parameter = in_snake_case(parameter->second);
    if (shape.fields.size() > 1) field.parameter.clear();
  }
}

}  // namespace

bool learn(const std::vector<ParseHint>& hints, const Served& served, const DatePatterns& patterns,
           AnswerModel& model) {
  using Kind = ParseHint::Kind;
  bool changed = false;
  std::map<ShapeId, std::vector<std::string>> names;
  for (const ParseHint& hint : hints) {
    if (hint.text == "null" || hint.other == "null") continue;  // a parser's own test
    if (hint.kind == Kind::constant || hint.kind == Kind::variable) {
      for (auto each = served.texts.lower_bound({hint.text, 0});
           each != served.texts.end() && each->first == hint.text; ++each)
        changed |= add_constant(hint.other, hint.kind == Kind::constant,
                                served.at_the_top.contains(each->second), model.at(each->second));
    }
    if (!hint.shape || !served.shapes.contains(*hint.shape) || hint.kind == Kind::exception)
      continue;
    if (hint.kind == Kind::name) {
      if (!hint.text.empty()) names[*hint.shape].push_back(hint.text);
      continue;
    }
    Shape& shape = model.at(*hint.shape);
    const bool is_tied = shape.fields.size() == 1 && !shape.fields.front().parameter.empty();
    Schema schema = hint.schema;
    for (Schema& part : schema.parts) {
      if (is_tied && served.parameters.contains(part.key)) part.key = shape.fields.front().key;
    }
    changed |= model.merge(*hint.shape, schema,
                           hint.kind == Kind::lookup ? Source::lookup : Source::binder);
    if (hint.kind == Kind::lookup) tie_keys_to_parameters(shape, served);
  }
  // A binder compares keys only with those that it handles itself.
  for (const ParseHint& hint : hints) {
    if (hint.kind == Kind::model && hint.shape) names.erase(*hint.shape);
  }
  for (const auto& [id, keys] : names) {
    Shape& shape = model.at(id);
    // The app may compare the keys of any map.
    if (shape.is_searched || shape.is_given ||
        (shape.kind != Schema::Kind::unknown && shape.kind != Schema::Kind::object))
      continue;
    for (const std::string& key : keys) changed |= model.add_guessed_field(id, key);
    if (!shape.is_bound) model.share_fields(id);
    shape.is_bound = true;
    shape.is_guess = false;
  }
  return learn_from_exceptions(hints, served, patterns, model) || changed;
}

}  // namespace capuchin
