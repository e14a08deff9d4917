#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace capuchin::testing {

enum class Offsets : std::uint8_t { wide, narrow, sparse };

// Writes an ordinary resources.arsc again in the encodings that Debian's aapt2 is too old for.
std::string reencode_table(std::string_view table, Offsets offsets, bool compact_entries);

}  // namespace capuchin::testing
