#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/fingerprint.h"
#include "internet/invention/meaning.h"
#include "model/servers/schema.h"

namespace capuchin {

using ShapeId = std::uint32_t;

struct Field {
  std::string key;
  ShapeId shape = 0;
  std::string parameter;  // if given, the request's value for it is the key
  bool nullable = false;
  bool may_lack = false;     // the app or the schema provides for that
  bool is_required = false;  // a parser fails without it
  bool is_left_out = false;
};

// What is known of the values at one place in an answer.
struct Shape {
  Schema::Kind kind = Schema::Kind::unknown;
  std::string key;  // its own, or that of the list that holds it
  Meaning meaning = Meaning::plain;
  bool is_guess = true;   // of its kind
  bool is_given = false;  // by the user's schema, so the app has no say
  int revisions = 0;      // that the app's exceptions have caused

  std::vector<Field> fields;
  bool is_bound = false;     // a reader has told all the keys that it knows
  bool is_searched = false;  // the app looks for keys one by one, so there may be more
  bool is_listed = false;    // the app goes through its keys
  std::optional<ShapeId> item;

  std::vector<std::string> choices;  // constants that it takes in turn
  std::vector<std::string> others;   // constants that seem to tell of a failure
  bool is_enumeration = false;
  std::string outcome;  // the value that has got the app furthest
  std::string date_pattern;
  int date_refusals = 0;
  std::string example;
  std::optional<double> least;
  std::optional<double> most;
};

// How an endpoint's values are varied. A crash that one of these ends was of our making.
struct Tuning {
  std::size_t list_length = 3;
  bool distinct_ids = false;  // from those of other lists
  bool small_numbers = false;
  bool flipped_flags = false;
  std::optional<Meaning> plain_texts;  // what the texts are whose keys tell nothing
};

struct EndpointModel {
  enum class Format : std::uint8_t { json, xml, picture };

  ShapeId root = 0;
  Format format = Format::json;
  bool is_format_a_guess = false;
  bool has_xml_probe = true;
  Tuning tuning;
  int status = 200;
  bool has_body = true;
  bool is_shut = false;  // any answer that could be invented has crashed the app
  std::string origin;    // of its operation in the user's schema
};

// All that a run has learnt of the answers that the app expects. Shapes are only ever added.
class AnswerModel {
 public:
  enum class Source : std::uint8_t { binder, lookup, schema };

  const Shape& at(ShapeId id) const { return shapes_.at(id); }
  Shape& at(ShapeId id) { return shapes_.at(id); }
  ShapeId add_shape(const std::string& key);
  bool is_full() const;
  // Whether a parser was seen to read the answer.
  bool is_read(const EndpointModel& endpoint) const;

  // These return whether the answers change. `types` resolves the names in the user's schema.
  bool merge(ShapeId id, const Schema& schema, Source source,
             const std::map<std::string, Schema>& types = {});
  bool add_guessed_field(ShapeId id, const std::string& key);
  // An object's kind is left unknown, until a reader tells its fields.
  bool set_kind(ShapeId id, Schema::Kind kind);
  // Gives it the fields of a bound shape with the same keys, which ends a recursive type.
  void share_fields(ShapeId id);

  std::map<std::string, EndpointModel> endpoints;  // by Endpoint::key
  std::map<std::string, std::string> pins;         // by host
  std::set<Fingerprint> tried;                     // proposals

 private:
  bool merge_kind(ShapeId id, const Schema& schema, Source source);
  bool merge_field(ShapeId id, const Schema& part, Source source,
                   const std::map<std::string, Schema>& types);
  bool merge_part(ShapeId& place, const Schema& part, Source source,
                  const std::map<std::string, Schema>& types);

  std::deque<Shape> shapes_;
  std::map<std::string, ShapeId> types_;
};

constexpr int max_revisions = 4;

constexpr bool is_scalar(Schema::Kind kind) {
  return kind >= Schema::Kind::text && kind <= Schema::Kind::boolean;
}

}  // namespace capuchin
