#include "package/resources/chunk.h"

#include "package/resources/unicode.h"

namespace capuchin {
namespace {

constexpr std::size_t common_header_size = 8;
constexpr std::uint32_t utf8_flag = 0x100;
constexpr std::size_t text_limit = std::size_t{32} << 20;

// A length takes a second unit when the top bit of the first is set.
std::size_t read_utf8_length(ByteReader& reader) {
  const std::size_t first = reader.u8();
  return (first & 0x80) == 0 ? first : (first & 0x7f) << 8 | reader.u8();
}

std::size_t read_utf16_length(ByteReader& reader) {
  const std::size_t first = reader.u16();
  return (first & 0x8000) == 0 ? first : (first & 0x7fff) << 16 | reader.u16();
}

}  // namespace

Chunk next_chunk(ByteReader& reader, std::string_view what) {
  ByteReader start = reader;
  const auto type = static_cast<ChunkType>(start.u16());
  const std::uint16_t header_size = start.u16();
  const std::uint32_t size = start.u32();
  if (header_size < common_header_size || size < header_size) {
    reader.fail("a chunk is smaller than its header");
  }
  const ByteReader whole(reader.take(size), what);
  return {.type = type, .header = whole.at(common_header_size), .body = whole.at(header_size)};
}

StringPool::StringPool(Chunk chunk) : offsets_(chunk.body) {
  count_ = chunk.header.u32();
  chunk.header.skip(4);  // the number of styles
  utf8_ = (chunk.header.u32() & utf8_flag) != 0;
  strings_start_ = chunk.header.u32();
}

std::string StringPool::at(std::uint32_t index) const {
  if (index >= count_) offsets_.fail("it refers to a string that it does not have");
  const std::uint32_t offset = offsets_.at(offsets_.position() + std::size_t{4} * index).u32();
  ByteReader reader = offsets_.at(strings_start_ + offset);
  if (utf8_) {
    read_utf8_length(reader);  // in UTF-16 units
    return valid_utf8(as_text(reader.take(read_utf8_length(reader))));
  }
  std::u16string units;
  for (std::size_t left = read_utf16_length(reader); left > 0; --left) {
    units.push_back(reader.u16());
  }
  return utf8_from_utf16(units);
}

ResourceValue make_value(std::uint8_t type, std::uint32_t data, const StringPool& strings) {
  ResourceValue value{.type = static_cast<ResourceValue::Type>(type), .data = data};
  if (value.type == ResourceValue::Type::string) value.text = strings.at(data);
  return value;
}

ResourceValue read_value(ByteReader& reader, const StringPool& strings) {
  reader.skip(3);  // size and padding
  const std::uint8_t type = reader.u8();
  return make_value(type, reader.u32(), strings);
}

std::string TextBudget::charge(std::string text) {
  spent_ += text.size();
  if (spent_ > text_limit) {
    throw BadInput(fmt::format("{} is too large: its text exceeds {} bytes", what_, text_limit));
  }
  return text;
}

}  // namespace capuchin
