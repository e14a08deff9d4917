#include "base/hash.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace capuchin {

std::string sha256_hex(ByteView bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(bytes.data(), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace capuchin
