#pragma once

#include <vector>

#include "dex/class_def.h"
#include "dex/code/code_item.h"
#include "dex/code/instruction.h"

namespace capuchin::dex {

// For a look through much code, which needs no control flow. A method that Android would reject has
// none, like an abstract one: the translator lists it under the limits.
inline std::vector<DecodedInstruction> instructions_of(const DexFile& file,
                                                       const MethodDef& method) {
  try {
    if (method.code_offset == 0) return {};
    return decode(file, read_code_item(file, method.code_offset).units);
  } catch (const InvalidCode&) {
    return {};
  }
}

}  // namespace capuchin::dex
