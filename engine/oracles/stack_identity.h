#pragma once

#include <string>

#include "oracles/oracle.h"

namespace capuchin {

// The exception's class and the few frames that locate the bug. A fault that `strikes_anywhere`
// below the callback that is to blame is known by that callback alone.
std::string stack_identity(const Evidence& evidence, bool strikes_anywhere);

}  // namespace capuchin
