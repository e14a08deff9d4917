#pragma once

#include <string>

#include "base/bytes.h"

namespace capuchin {

// 64 lower-case hex digits.
std::string sha256_hex(ByteView bytes);

std::string base64(ByteView bytes);

}  // namespace capuchin
