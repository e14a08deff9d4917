#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace capuchin {

// In place of an endpoint's name.
constexpr std::string_view all_endpoints = "*";

// How a server answers from now on, in place of its usual way.
struct Fault {
  enum class Kind : std::uint8_t {
    none,
    status,
    unreachable,  // the connection is closed
    offline,      // the phone starts without a network
    timeout,
    cut_body,
    portal,      // a network's sign-in page
    slow,        // each answer is late
    overtaken,   // only the next one is
    empty_list,  // at `field`, which is the main list of a search or a feed
    value,       // `field` holds `value`
    omission,    // of `field`
  };

  Kind kind = Kind::none;
  int status = 0;
  std::string field;       // a JSON pointer
  std::string value;       // JSON
  bool in_schema = false;  // the user's OpenAPI file allows the value or the omission

  // Whether it is only a guess that the server could answer so.
  bool is_speculative() const {
    return (kind == Kind::value || kind == Kind::omission) && !in_schema;
  }

  bool operator==(const Fault&) const = default;
};

// So late, a person has time for another step, and no client has given up.
constexpr std::uint32_t slow_answer_millis = 2000;

}  // namespace capuchin
