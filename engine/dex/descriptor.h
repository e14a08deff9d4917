#pragma once

#include <string>
#include <string_view>

#include "dex/containers.h"

namespace capuchin::dex {

inline constexpr std::string_view object_type = "Ljava/lang/Object;";

bool is_type_descriptor(std::string_view text);

// Whether a value of the type that starts with this letter takes two registers.
constexpr bool is_wide(char type) { return type == 'J' || type == 'D'; }

// "Lorg/example/Main;" gives "org/example/Main". An array's descriptor is its own internal name.
std::string_view internal_name(std::string_view descriptor);

// "Lorg/example/Main;" gives "org.example.Main", in UTF-8, as Class.getName does.
std::string java_name(std::string_view descriptor);

// "org.example.Main" gives "Lorg/example/Main;".
std::string descriptor_of(std::string_view class_name);

// The parts of a well-formed method descriptor.
struct Prototype {
  explicit Prototype(std::string_view descriptor);

  Few<std::string_view> parameters;
  std::string_view result;
};

// Prototype(descriptor).result, without the cost of the parameters.
std::string_view result_type(std::string_view descriptor);

// Whether a byte of modified UTF-8 is the first of a UTF-16 unit.
constexpr bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

// Modified UTF-8 as standard UTF-8. What is malformed becomes U+FFFD.
std::string to_utf8(std::string_view modified);

}  // namespace capuchin::dex
