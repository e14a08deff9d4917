#pragma once

#include <string_view>
#include <vector>

#include "dex/hierarchy.h"

namespace capuchin::dex {

// The type itself, and then its interfaces and superclasses, nearest first. Only a hostile file has
// so many that some are left out.
std::vector<std::string_view> supertypes_of(std::string_view type, const Hierarchy& hierarchy);

}  // namespace capuchin::dex
