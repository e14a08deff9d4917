#pragma once

#include <optional>
#include <vector>

#include "dex/code/code.h"

namespace capuchin::translate {

// The monitor-enter instructions whose monitors are held at some point, outermost first.
using HeldMonitors = std::vector<const dex::Instruction*>;

// What is held on entry to each block. Nothing, if paths disagree on how many monitors that is.
std::optional<std::vector<HeldMonitors>> find_held_monitors(const dex::Code& code);

}  // namespace capuchin::translate
