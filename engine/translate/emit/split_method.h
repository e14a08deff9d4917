#pragma once

#include "translate/emit/method_writer.h"

namespace capuchin::translate {

// Writes a method as a loop that calls its parts. A part takes the position of the block to start
// at and returns that of the block to go on with. Registers are kept in a Frame.
WrittenMethod split_method(const ClassContext& context, dex::Code code,
                           std::string_view part_prefix);

}  // namespace capuchin::translate
