#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dex/code.h"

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
};

}  // namespace capuchin::translate
