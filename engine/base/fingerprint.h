#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace capuchin {

// A fast hash of several values, the same in every run. It does not withstand an adversary.
using Fingerprint = std::uint64_t;

inline Fingerprint mixed(Fingerprint before, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), before);
}

template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
Fingerprint mixed(Fingerprint before, Number number) {
  const auto wide = static_cast<std::uint64_t>(number);
  return XXH3_64bits_withSeed(&wide, sizeof wide, before);
}

template <typename... Parts>
Fingerprint fingerprint(const Parts&... parts) {
  Fingerprint result = 0;
  ((result = mixed(result, parts)), ...);
  return result;
}

}  // namespace capuchin
