#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "dex/dex_file.h"

namespace capuchin::dex {

// A constant in an annotation, a static field or a call site.
struct Value {
  enum class Kind : std::uint8_t {
    byte_value = 0x00,
    short_value = 0x02,
    char_value = 0x03,
    int_value = 0x04,
    long_value = 0x06,
    float_value = 0x10,
    double_value = 0x11,
    method_type = 0x15,
    method_handle = 0x16,
    string = 0x17,
    type = 0x18,
    field = 0x19,
    method = 0x1a,
    enum_constant = 0x1b,
    array = 0x1c,
    annotation = 0x1d,
    null = 0x1e,
    boolean = 0x1f,
  };

  Kind kind = Kind::null;
  std::string_view name;        // Of an annotation's element.
  std::int64_t bits = 0;        // A number's bits, or a method handle's index.
  std::string_view text;        // A string, a type, a method type, or an annotation's type.
  MemberRef member;             // A field, a method, or an enum constant.
  std::vector<Value> elements;  // Of an array or an annotation.

  // The descriptor of a number's or a boolean's type; 0 for any other value.
  char primitive() const;
  // An annotation's element of that name, or null.
  const Value* element(std::string_view element_name) const;
};

struct Annotation {
  enum class Visibility : std::uint8_t { build, runtime, system };

  Visibility visibility;
  Value value;
};

using Annotations = std::vector<Annotation>;

// The annotation of that type, or null.
const Value* find_annotation(const Annotations& annotations, std::string_view type);

// Offset 0 is the empty set.
Annotations read_annotations(const DexFile& file, std::uint32_t offset);

std::vector<Value> read_values(const DexFile& file, ByteReader array);

// What an invoke-custom calls.
struct CallSite {
  MethodHandle bootstrap;
  std::string_view name;
  std::string_view descriptor;
  std::vector<Value> arguments;
};

CallSite read_call_site(const DexFile& file, std::uint32_t index);

}  // namespace capuchin::dex
