#pragma once

#include <cstdint>
#include <string_view>

#include "base/bytes.h"

namespace capuchin::translate {

// Our own files are tables of 32-bit numbers, and text, so that they can be used as they are
// mapped. A file that is damaged throws Error: it is not the user's input.
class Records {
 public:
  Records() = default;
  // Takes a count, and then so many records, from the front of `rest`.
  Records(ByteView& rest, std::uint32_t numbers_each);

  std::uint32_t size() const { return size_; }
  std::uint32_t at(std::uint32_t record, std::uint32_t column = 0) const;

 private:
  ByteView bytes_;
  std::uint32_t numbers_each_ = 0;
  std::uint32_t size_ = 0;
};

// What follows the magic at the start of a file.
ByteView after_magic(ByteView file, std::string_view magic);

// The text that ends at the next zero byte.
std::string_view text_at(ByteView texts, std::uint32_t offset);

}  // namespace capuchin::translate
