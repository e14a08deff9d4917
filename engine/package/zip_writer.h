#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/file.h"

namespace capuchin {

// Writes a zip file without compression or dates: quick to read, and the same every time.
// The file appears only at `finish`.
class ZipWriter {
 public:
  explicit ZipWriter(const std::filesystem::path& path) : file_(path) {}

  void add(std::string_view utf8_name, std::string_view content);
  void finish() &&;

 private:
  PartialFile file_;
  std::uint64_t written_ = 0;
  std::string unwritten_;
  std::string directory_;
  std::uint64_t count_ = 0;
};

}  // namespace capuchin
