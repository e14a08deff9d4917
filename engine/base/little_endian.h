#pragma once

#include <cstdint>
#include <string>

namespace capuchin {

template <int Size>
void append_little_endian(std::string& out, std::uint64_t value) {
  for (int i = 0; i < Size; ++i) out += static_cast<char>(value >> (8 * i));
}

}  // namespace capuchin
