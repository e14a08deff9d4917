#pragma once

#include "blame/program.h"

// R8 makes one class of several, such as lambdas. A number in each object, its variant, tells which
// it was, and the methods that they shared begin with a branch on that number.
namespace capuchin::blame {

bool is_merged(const dex::ClassDef& type);

// The places that make the objects for which `site` runs. Nothing if it runs for all of its class.
std::optional<Sites> makers_for(const Site& site, Program& program);

}  // namespace capuchin::blame
