#pragma once

#include <string>

namespace capuchin {

// The picture with a chunk that names this program and its version.
std::string signed_png(std::string png);

}  // namespace capuchin
