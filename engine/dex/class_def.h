#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "dex/dex_file.h"
#include "dex/value.h"

namespace capuchin::dex {

// Annotations and code are read on demand, from their offsets; 0 means that there are none.
struct FieldDef {
  MemberRef ref;
  std::uint32_t access = 0;
  std::uint32_t annotations_offset = 0;
  std::optional<Value> initial_value;
};

struct MethodDef {
  MemberRef ref;
  std::uint32_t access = 0;
  std::uint32_t code_offset = 0;
  std::uint32_t annotations_offset = 0;
  std::uint32_t parameter_annotations_offset = 0;
};

struct ClassDef {
  const DexFile* file = nullptr;
  std::string_view type;
  std::uint32_t access = 0;
  std::string_view superclass;  // Empty for java.lang.Object.
  std::vector<std::string_view> interfaces;
  std::string_view source_file;
  std::uint32_t annotations_offset = 0;
  std::vector<FieldDef> fields;
  std::vector<MethodDef> methods;
};

ClassDef read_class(const DexFile& file, std::uint32_t index);

std::vector<Annotations> read_parameter_annotations(const DexFile& file, const MethodDef& method);

}  // namespace capuchin::dex
