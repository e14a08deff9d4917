#pragma once

#include <string_view>

namespace capuchin {

// Such as "0.2.0".
std::string_view program_version();

}  // namespace capuchin
