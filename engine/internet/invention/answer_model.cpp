#include "internet/invention/answer_model.h"

#include <algorithm>
#include <utility>

namespace capuchin {
namespace {

using Kind = Schema::Kind;

constexpr std::size_t max_shapes = 100'000;
constexpr std::size_t max_fields = 300;

bool is_numeric(Kind kind) { return kind == Kind::integer || kind == Kind::number; }

}  // namespace

ShapeId AnswerModel::add_shape(const std::string& key) {
  shapes_.push_back({.key = key, .meaning = meaning_of(key)});
  return static_cast<ShapeId>(shapes_.size() - 1);
}

bool AnswerModel::is_full() const { return shapes_.size() >= max_shapes; }

bool AnswerModel::is_read(const EndpointModel& endpoint) const {
  const Shape& root = at(endpoint.root);
  return (root.kind == Kind::list ? at(root.item.value()) : root).kind != Kind::unknown;
}

bool AnswerModel::set_kind(ShapeId id, Kind kind) {
  Shape& shape = at(id);
  if (kind == Kind::object && shape.fields.empty()) kind = Kind::unknown;
  if (std::exchange(shape.kind, kind) == kind) return false;
  if (kind == Kind::list || kind == Kind::map) {
    shape.item = add_shape(shape.key);
    if (kind == Kind::map) at(*shape.item).kind = Kind::text;
  }
  return true;
}

// An app may try several kinds for one key. Only a getter that insists overrules another.
bool AnswerModel::merge_kind(ShapeId id, const Schema& schema, Source source) {
  Shape& shape = at(id);
  const bool was_guess = std::exchange(shape.is_guess, false);
  if (source == Source::lookup && schema.kind == Kind::map) {
    // The app goes through the keys, among which it must find no mark.
    if (shape.fields.empty()) return set_kind(id, Kind::map);
    return !std::exchange(shape.is_listed, true);
  }
  if (source != Source::lookup || was_guess) return set_kind(id, schema.kind);
  const bool is_an_object = shape.kind == Kind::unknown || shape.kind >= Kind::map;
  const bool suits = shape.kind == schema.kind || (schema.kind == Kind::object && is_an_object) ||
                     schema.kind == Kind::text ||
                     (is_numeric(schema.kind) && is_numeric(shape.kind));
  const bool may_change = !schema.optional || (shape.kind == Kind::text && is_numeric(schema.kind));
  return !suits && may_change && ++shape.revisions <= max_revisions && set_kind(id, schema.kind);
}

bool AnswerModel::merge(ShapeId id, const Schema& schema, Source source,
                        const std::map<std::string, Schema>& types) {
  Shape& shape = at(id);
  if (schema.kind == Kind::unknown || is_full() || (shape.is_given && source != Source::schema))
    return false;
  if (const auto type = types.find(schema.name); type != types.end()) {
    types_.try_emplace(schema.name, id);
    return merge(id, type->second, source, types);
  }
  // An adapter may read a class from a text, as the app's exceptions have then told.
  if (source == Source::binder && shape.revisions > 0 && schema.parts.empty()) return false;
  if (!schema.name.empty()) types_.try_emplace(schema.name, id);
  shape.is_given = source == Source::schema;
  const bool was_guess = shape.is_guess;
  bool changed = merge_kind(id, schema, source);
  if (source != Source::lookup && is_scalar(schema.kind) && (changed || was_guess)) {
    changed = true;
    shape.meaning = meaning_of(shape.key, schema.format);
    shape.is_enumeration = schema.format == "enum" || !schema.choices.empty();
    shape.choices = schema.choices;
    shape.example = schema.example;
  }
  shape.least = schema.least;
  shape.most = schema.most;
  if (schema.kind == Kind::object) {
    for (const Schema& part : schema.parts) changed |= merge_field(id, part, source, types);
    bool& is_read = source == Source::lookup ? shape.is_searched : shape.is_bound;
    if (!schema.parts.empty() || shape.is_given)
      changed |= !std::exchange(is_read, true) && source != Source::lookup && !shape.is_searched;
  } else if (shape.item && shape.kind == schema.kind && !schema.parts.empty()) {
    changed |= merge_part(*shape.item, schema.parts.front(), source, types);
  }
  return changed;
}

// A type that is known by its name is learnt only once.
bool AnswerModel::merge_part(ShapeId& place, const Schema& part, Source source,
                             const std::map<std::string, Schema>& types) {
  const auto known = types_.find(part.name);
  if (known == types_.end()) {
    // A map's values are guessed to be texts, unless a binder says that it does not know.
    if (part.kind == Kind::unknown && source == Source::binder && at(place).is_guess &&
        at(place).revisions == 0)
      return set_kind(place, Kind::unknown);
    return merge(place, part, source, types);
  }
  if (!at(place).is_guess) return false;
  return std::exchange(place, known->second) != known->second;
}

bool AnswerModel::merge_field(ShapeId id, const Schema& part, Source source,
                              const std::map<std::string, Schema>& types) {
  Shape& shape = at(id);
  if (is_scalar(shape.kind) || shape.kind == Kind::list || shape.kind == Kind::map) return false;
  const bool is_new = std::ranges::count(shape.fields, part.key, &Field::key) == 0;
  if (is_new && !add_guessed_field(id, part.key)) return false;
  const auto index = static_cast<std::size_t>(
      std::ranges::find(shape.fields, part.key, &Field::key) - shape.fields.begin());
  ShapeId child = shape.fields[index].shape;
  bool changed = merge_part(child, part, source, types) || is_new;
  Field& field = shape.fields[index];
  field.shape = child;
  field.nullable |= part.nullable;
  field.may_lack |= part.optional && source != Source::binder;
  field.is_required |= !part.optional && source != Source::lookup;
  if (!part.optional && !field.may_lack && meaning_of(field.key) == Meaning::error)
    changed |= std::exchange(field.is_left_out, false);
  return changed;
}

bool AnswerModel::add_guessed_field(ShapeId id, const std::string& key) {
  Shape& shape = at(id);
  if (shape.fields.size() == max_fields || is_full() ||
      std::ranges::count(shape.fields, key, &Field::key) > 0)
    return false;
  const ShapeId child = add_shape(key);
  set_kind(child, likely_kind(key));
  shape.fields.push_back(
      {.key = key, .shape = child, .is_left_out = at(child).meaning == Meaning::error});
  shape.kind = Kind::object;
  return true;
}

void AnswerModel::share_fields(ShapeId id) {
  constexpr std::size_t least_keys = 3;
  Shape& shape = at(id);
  if (shape.fields.size() < least_keys) return;
  for (const Shape& other : shapes_) {
    if (&other == &shape || !other.is_bound || other.is_given ||
        !std::ranges::equal(other.fields, shape.fields, {}, &Field::key, &Field::key))
      continue;
    shape.fields = other.fields;
    return;
  }
}

}  // namespace capuchin
