#pragma once

#include <string_view>

namespace capuchin {

// What the user can do about the package manager's answer. It goes by the code, since the words
// vary.
std::string_view install_advice(std::string_view answer);

}  // namespace capuchin
