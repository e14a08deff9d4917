#pragma once

#include <vector>

#include "dex/code/code.h"

namespace capuchin::translate {

// Gives each outcome of an `if` or a `switch` a block that nothing else leads to, so that passes
// have a place for code that belongs to it. The blocks that it adds are empty.
void separate_outcomes(dex::Code& code);

// A block's successors, each once.
dex::Few<dex::BlockId> outcomes_of(const dex::Block& block);

}  // namespace capuchin::translate
