#pragma once

#include "dex/code/instruction.h"
#include "translate/classfile/assembler.h"

namespace capuchin::translate {

// Writes a fill-array-data that has at least one element. It takes the array off the stack, and may
// overwrite `index`. An array that is too short is left as it was.
void write_array_data(Assembler& out, char element, const dex::Instruction& fill,
                      Assembler::Local index);

}  // namespace capuchin::translate
