#pragma once

#include <string>
#include <string_view>

namespace capuchin {

// Both give valid UTF-8, with U+FFFD for whatever is malformed.

std::string utf8_from_utf16(std::u16string_view text);

// Also takes surrogate pairs of three bytes each, as Android's tools write them.
std::string valid_utf8(std::string_view text);

}  // namespace capuchin
