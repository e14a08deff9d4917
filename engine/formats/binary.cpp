#include "formats/binary.h"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <climits>

#include "base/error.h"

namespace capuchin {

void require_sound(bool holds, std::string_view part) {
  if (!holds) throw BadInput(fmt::format("its {} is damaged", part));
}

namespace binary {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

constexpr int type_bits = 3;  // the lowest of a tag
constexpr int max_depth = 100;

void require_whole(bool holds) {
  if (!holds) throw BadInput("it is damaged or cut short");
}

class Input {
 public:
  explicit Input(std::string_view bytes)
      : bytes_(bytes),
        stream_(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                static_cast<int>(bytes.size())) {}

  std::size_t position() const { return static_cast<std::size_t>(stream_.CurrentPosition()); }
  bool has_more() const { return position() < bytes_.size(); }

  Reader::Value next(WireType type, int number = 0) {
    Reader::Value value{.number = number, .type = type};
    if (type == WireType::fixed32) {
      std::uint32_t bits = 0;
      require_whole(stream_.ReadLittleEndian32(&bits));
      value.bits = bits;
    } else if (type == WireType::fixed64) {
      require_whole(stream_.ReadLittleEndian64(&value.bits));
    } else if (type == WireType::bytes) {
      const std::uint64_t size = next(WireType::varint).bits;
      value.bytes = bytes_.substr(position(), size);
      require_whole(value.bytes.size() == size && stream_.Skip(static_cast<int>(size)));
    } else {
      require_whole(type == WireType::varint && stream_.ReadVarint64(&value.bits));
    }
    return value;
  }

 private:
  std::string_view bytes_;
  CodedInputStream stream_;
};

}  // namespace

std::string Writer::bytes_of(WireType type, std::uint64_t bits) {
  std::array<std::uint8_t, 10> bytes{};
  std::uint8_t* const start = bytes.data();
  if (type == WireType::varint)
    return {start, CodedOutputStream::WriteVarint64ToArray(bits, start)};
  CodedOutputStream::WriteLittleEndian64ToArray(bits, start);
  return {start, start + (type == WireType::fixed32 ? 4 : 8)};
}

void Writer::add(int number, WireType type, std::string_view bytes) {
  std::string& out = fields_[number];
  out += bytes_of(WireType::varint, number << type_bits | static_cast<int>(type));
  if (type == WireType::bytes) out += bytes_of(WireType::varint, bytes.size());
  out += bytes;
}

std::string Writer::joined() const {
  std::string all;
  for (const auto& [number, bytes] : fields_) all += bytes;
  return all;
}

Reader::Reader(std::string_view bytes, int depth) : depth_(depth) {
  require_whole(depth <= max_depth && bytes.size() <= INT_MAX);
  for (Input input(bytes); input.has_more();) {
    const std::uint64_t tag = input.next(WireType::varint).bits;
    const auto number = static_cast<int>(tag >> type_bits);
    require_whole(tag <= UINT32_MAX && number > 0);
    values_.push_back(input.next(static_cast<WireType>(tag % (1 << type_bits)), number));
  }
}

std::vector<Reader::Value> Reader::values_of(int number, WireType type) const {
  std::vector<Value> found;
  for (const Value& value : values_) {
    if (value.number != number) continue;
    if (value.type == type) {
      found.push_back(value);
    } else {
      for (Input packed(value.bytes); packed.has_more();) found.push_back(packed.next(type));
    }
  }
  return found;
}

void Reader::refuse_enumerator(const Value& stored) {
  require_whole(stored.type == WireType::bytes);
  throw BadInput(fmt::format("it has the unknown name {:?}", stored.bytes.substr(0, 40)));
}

}  // namespace binary
}  // namespace capuchin
