#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"

namespace capuchin::translate {

// Something that dex can say does not fit in a class file.
class DoesNotFit : public Error {
 public:
  using Error::Error;
};

// Bytes of a class file, in its big-endian order.
class Output {
 public:
  Output& u8(std::uint64_t value) {
    bytes_ += static_cast<char>(value);
    return *this;
  }
  Output& u16(std::uint64_t value) { return u8(value >> 8).u8(value); }
  Output& u32(std::uint64_t value) { return u16(value >> 16).u16(value); }
  Output& u64(std::uint64_t value) { return u32(value >> 32).u32(value); }

  Output& count(std::size_t value) {
    if (value > 0xffff) throw DoesNotFit("a table or a name is too long for a class file");
    return u16(value);
  }

  Output& append(std::string_view more) {
    bytes_ += more;
    return *this;
  }
  Output& append(const Output& more) { return append(more.bytes_); }

  // The bytes must have been written before.
  void overwrite(std::size_t position, const Output& with) {
    with.bytes_.copy(&bytes_.at(position), with.size());
  }

  std::size_t size() const { return bytes_.size(); }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Entries that a class file gives after their count.
class Table {
 public:
  Output& add() {
    ++count_;
    return entries_;
  }

  std::size_t size() const { return count_; }
  Output output() const { return Output().count(count_).append(entries_); }

 private:
  std::size_t count_ = 0;
  Output entries_;
};

}  // namespace capuchin::translate
