#pragma once

#include "translate/emit/body_writer.h"

namespace capuchin::translate {

// Analyses `code` and cuts it into blocks that any part of a method has room for. Each monitor
// instruction is alone in its block, and no value stays on the stack between instructions.
AnalysedCode analyse_in_short_blocks(dex::Code& code);

bool is_monitor(const dex::Instruction& instruction);

}  // namespace capuchin::translate
