#pragma once

#include <vector>

#include "blame/execution.h"

namespace capuchin::blame {

// The probes of the blocks that have run, and that write a field which the crash's innermost
// methods in the APK, or the methods that those call, have read. Ascending.
std::vector<std::uint32_t> writers_for(const Thrown& thrown, Execution& execution);

}  // namespace capuchin::blame
