#include "package/zip.h"

#include <libdeflate.h>

#include <cstring>

#include "base/byte_reader.h"
#include "fuzz/sample_app.h"
#include "fuzz/target.h"

namespace capuchin::fuzz {
namespace {

// Of stored entries, so that what is in them is read too.
void repair_checksums(std::string& zip) {
  constexpr std::string_view signature = "PK\1\2";
  const ByteReader file(as_bytes(zip), "the input");
  for (std::size_t at = zip.find(signature); at != std::string::npos;
       at = zip.find(signature, at + 1)) {
    try {
      if (file.at(at + 10).u16() == 8) continue;
      ByteReader local = file.at(std::size_t{file.at(at + 42).u32()} + 26);
      const std::size_t name = local.u16();
      local.skip(name + local.u16());
      const ByteView content = local.take(file.at(at + 24).u32());
      const std::uint32_t crc = libdeflate_crc32(0, content.data(), content.size());
      std::memcpy(&zip[at + 16], &crc, sizeof crc);
    } catch (const BadInput&) {
      continue;  // that is for the parser to find
    }
  }
}

}  // namespace

std::vector<std::string> seeds() {
  const testing::Files files = sample_app();
  return {testing::make_zip(files), testing::make_zip(files, {.deflate = false}),
          testing::make_zip(files, {.zip64 = true})};
}

void feed(std::string_view input) {
  constexpr std::size_t size_limit = 1 << 20;
  std::string bytes(input);
  repair_checksums(bytes);
  const ZipArchive zip(as_bytes(bytes));
  for (const auto& [name, entry] : zip.entries())
    require(zip.extract(name, size_limit).size() == entry.size, "an entry has its size");
  read_apk(InputFile(bytes).path());
}

}  // namespace capuchin::fuzz
