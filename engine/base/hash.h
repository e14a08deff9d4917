#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace capuchin {

// 64 lower-case hex digits.
std::string sha256_hex(ByteView bytes);

std::string base64(ByteView bytes);
// Empty if the text is not Base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace capuchin
