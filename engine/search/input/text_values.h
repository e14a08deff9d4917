#pragma once

#include <string>

#include "base/random.h"
#include "model/screen.h"

namespace capuchin {

// A value that the field is likely to accept, judging by its input type and its name.
std::string valid_text(const Node& field, Random& random);

// A value at the edge of what a keyboard of the field's input type can produce.
std::string awkward_text(const Node& field, Random& random);

// Whether its keyboard has letters.
bool takes_any_text(const Node& field);

}  // namespace capuchin
