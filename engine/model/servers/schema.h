#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace capuchin {

// What a JSON value must be like, as a parser of the app or an OpenAPI file tells.
struct Schema {
  enum class Kind : std::uint8_t { unknown, text, integer, number, boolean, list, map, object };

  Kind kind = Kind::unknown;
  std::string key;            // of a field
  std::string name;           // of an object's type; without parts it refers to that type
  std::vector<Schema> parts;  // an object's fields, or the one item of a list or a map
  bool nullable = false;
  bool optional = false;
  std::vector<std::string> choices;  // the texts that it may be
  std::string format;           // as in OpenAPI, such as "date-time"; "enum" for any enumeration
  std::optional<double> least;  // of a number, or of the length of a text or a list
  std::optional<double> most;
  std::string example;
};

// What the user's OpenAPI files say.
struct ApiDescription {
  struct Operation {
    std::string origin;  // file:line
    std::string method;
    std::string path;  // with {names}; the end of a request's path must match it
    int status = 200;
    std::optional<Schema> body;
  };

  std::vector<Operation> operations;
  std::map<std::string, Schema> types;
};

// What the app has done with an invented answer. See docs/internals/answers.md.
struct ParseHint {
  enum class Kind : std::uint8_t {
    model,      // a binder has all these fields for the `shape`
    lookup,     // the app asked the `shape` for what the `schema` holds
    name,       // a reader of the `shape` knows the key `text`
    constant,   // the value `text` was compared with the constant `other`
    variable,   // the same, with a text that may be no constant
    exception,  // of the class `text`, with the message `other`, after the key `schema.key`
  };

  Kind kind = Kind::model;
  std::optional<std::uint32_t> shape;
  Schema schema;
  std::string text;
  std::string other;
};

}  // namespace capuchin
