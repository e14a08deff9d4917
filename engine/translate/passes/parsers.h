#pragma once

#include "dex/code/code.h"

namespace capuchin::translate {

// Adds calls of capuchin.jvm.parsers.Parsers wherever a parser may look for a key, or the app may
// test a value. They tell what the app expects of an invented answer.
void add_parser_probes(dex::Code& code, const dex::MethodDef& method,
                       const dex::Hierarchy& hierarchy);

}  // namespace capuchin::translate
