#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <string_view>

#include "base/bytes.h"
#include "base/error.h"

namespace capuchin {

// Reads little-endian values from untrusted bytes. Reading past the end throws BadInput.
class ByteReader {
 public:
  // `what` names the data in errors, and must outlive the reader.
  ByteReader(ByteView bytes, std::string_view what) : bytes_(bytes), what_(what) {}

  std::uint8_t u8() { return read<std::uint8_t>(); }
  std::uint16_t u16() { return read<std::uint16_t>(); }
  std::uint32_t u32() { return read<std::uint32_t>(); }
  std::uint64_t u64() { return read<std::uint64_t>(); }

  ByteView take(std::size_t count) {
    if (count > remaining()) fail("it ends too early");
    const ByteView taken = bytes_.subspan(position_, count);
    position_ += count;
    return taken;
  }

  void skip(std::size_t count) { take(count); }

  // A reader of the same bytes that stands at `offset`.
  ByteReader at(std::size_t offset) const {
    if (offset > bytes_.size()) fail("an offset points past its end");
    ByteReader moved = *this;
    moved.position_ = offset;
    return moved;
  }

  std::size_t position() const { return position_; }
  std::size_t remaining() const { return bytes_.size() - position_; }

  [[noreturn]] void fail(std::string_view reason) const {
    throw BadInput(fmt::format("{} is damaged: {}", what_, reason));
  }

 private:
  template <typename T>
  T read() {
    static_assert(std::endian::native == std::endian::little);
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  ByteView bytes_;
  std::string_view what_;
  std::size_t position_ = 0;
};

}  // namespace capuchin
