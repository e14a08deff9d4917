#pragma once

#include "dex/code/code.h"

namespace capuchin::translate {

// Calls the runtime's AppHeap before each instruction that makes or grows an object, inside the
// same try blocks, so that it can throw the OutOfMemoryError that a phone would.
void add_allocation_checks(dex::Code& code);

}  // namespace capuchin::translate
