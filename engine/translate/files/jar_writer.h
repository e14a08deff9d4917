#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace capuchin::translate {

// Builds a zip file without compression or dates: quick to read, and the same every time.
class JarWriter {
 public:
  void add(std::string_view utf8_name, std::string_view content);
  std::string finish() &&;

 private:
  std::string entries_;
  std::string directory_;
  std::uint64_t count_ = 0;
};

}  // namespace capuchin::translate
