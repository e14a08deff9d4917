#pragma once

#include <cstdint>

#include "base/byte_reader.h"

namespace capuchin::dex {

inline std::uint32_t read_uleb128(ByteReader& reader) {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    const std::uint8_t byte = reader.u8();
    value |= (byte & 0x7fU) << shift;
    if (byte < 0x80) return value;
  }
  reader.fail("a number is too long");
}

inline std::int32_t read_sleb128(ByteReader& reader) {
  const std::size_t start = reader.position();
  const std::uint32_t value = read_uleb128(reader);
  const std::size_t bits = 7 * (reader.position() - start);
  const std::size_t unused = bits < 32 ? 32 - bits : 0;
  return static_cast<std::int32_t>(value << unused) >> unused;
}

}  // namespace capuchin::dex
