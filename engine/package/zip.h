#pragma once

#include <map>
#include <string_view>

#include "base/bytes.h"

namespace capuchin {

// Reads a zip file by Android's rules, where general zip libraries have others: the flag for
// encryption means nothing, an unknown method stands for a known one, a name may occur only once,
// and nothing may follow the archive. Every fault of the file is BadInput, as is passing a limit.
class ZipArchive {
 public:
  struct Entry {
    std::uint16_t method = 0;
    bool claims_encryption = false;
    std::uint32_t crc = 0;
    std::uint64_t compressed_size = 0;
    std::uint64_t size = 0;
    std::uint64_t header_offset = 0;
  };

  // `file` must outlive the archive.
  explicit ZipArchive(ByteView file);

  const std::map<std::string_view, Entry>& entries() const { return entries_; }
  bool contains(std::string_view name) const { return entries_.contains(name); }
  static bool knows_method_of(const Entry& entry);
  // Without expansion files (.obb), which are never unpacked.
  std::uint64_t unpacked_bytes() const { return unpacked_bytes_; }

  // An entry of more than `size_limit` bytes is refused before any of it is unpacked.
  Bytes extract(std::string_view name, std::size_t size_limit) const;

 private:
  ByteView file_;
  std::map<std::string_view, Entry> entries_;
  std::uint64_t unpacked_bytes_ = 0;
};

}  // namespace capuchin
