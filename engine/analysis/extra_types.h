#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/events/intent.h"
#include "symbolic/expr.h"

namespace capuchin::analysis {

// The descriptor of the extra that a getter or a setter is for. An ArrayList's has its element's
// after a <. `plain` is the descriptor in the method's prototype.
std::string_view type_for(std::string_view method, std::string_view plain);

// An extra of that type, with a value that is made up. `narrowed_to` is an object's class, or
// empty.
Extra sample_extra(std::string key, std::string_view type, std::string_view narrowed_to = {});

// Puts in the value of a number or a text.
void set_value(Extra& extra, const symbolic::Constant& value);

}  // namespace capuchin::analysis
