#include "translate/files/records.h"

#include <cstring>

#include "base/error.h"

namespace capuchin::translate {
namespace {

void require(bool condition) {
  if (!condition) throw Error("the platform index or a cached translation is damaged");
}

std::uint32_t number_at(ByteView bytes, std::size_t index) {
  std::uint32_t number = 0;
  require(index < bytes.size() / sizeof number);
  std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
  return number;
}

}  // namespace

Records::Records(ByteView& rest, std::uint32_t numbers_each)
    : numbers_each_(numbers_each), size_(number_at(rest, 0)) {
  const std::size_t length = std::size_t{4} * size_ * numbers_each;
  require(length <= rest.size() - 4);
  bytes_ = rest.subspan(4, length);
  rest = rest.subspan(4 + length);
}

std::uint32_t Records::at(std::uint32_t record, std::uint32_t column) const {
  return number_at(bytes_, std::size_t{record} * numbers_each_ + column);
}

ByteView after_magic(ByteView file, std::string_view magic) {
  require(as_text(file).starts_with(magic));
  return file.subspan(magic.size());
}

std::string_view text_at(ByteView texts, std::uint32_t offset) {
  const std::size_t end = as_text(texts).find('\0', offset);
  require(end != std::string_view::npos);
  return as_text(texts).substr(offset, end - offset);
}

}  // namespace capuchin::translate
