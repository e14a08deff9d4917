#pragma once

#include "dex/code/code.h"

namespace capuchin::translate {

// Shows the operands of each comparison of strings or numbers to the runtime's Comparisons, just
// before it is made.
void add_comparison_probes(dex::Code& code);

}  // namespace capuchin::translate
