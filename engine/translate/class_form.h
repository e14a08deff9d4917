#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dex/code/code.h"

namespace capuchin::translate {

struct MethodForm {
  dex::MethodDef definition;
  std::optional<dex::Code> code;  // None when it is abstract or native, or has failed.
  std::string failure;            // Why its code cannot be translated.
};

// A class between dex and the JVM: what the passes rewrite.
struct ClassForm {
  const dex::ClassDef& definition;
  std::vector<std::string_view> interfaces;
  std::vector<MethodForm> methods;
  std::vector<std::uint32_t> field_flags;  // Of each of the definition's fields.
};

// A method without a result that returns at once.
MethodForm empty_method(const dex::MethodDef& definition);

// The class's <clinit>, which is added if there is none.
MethodForm& initialiser_of(ClassForm& form);

}  // namespace capuchin::translate
