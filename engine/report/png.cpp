#include "report/png.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <cstdint>

#include "base/version.h"

namespace capuchin {
namespace {

std::string big_endian(std::size_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

}  // namespace

std::string signed_png(std::string png) {
  // The last chunk has a length, a type and a checksum, of four bytes each.
  constexpr std::size_t end_size = 12;
  if (png.size() < end_size || png.compare(png.size() - 8, 4, "IEND") != 0) return png;
  const std::string text = fmt::format("Software{}Capuchin {}", '\0', program_version());
  const std::string chunk = "tEXt" + text;
  return png.insert(png.size() - end_size,
                    big_endian(text.size()) + chunk +
                        big_endian(libdeflate_crc32(0, chunk.data(), chunk.size())));
}

}  // namespace capuchin
