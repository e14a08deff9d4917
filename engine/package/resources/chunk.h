#pragma once

#include <string>
#include <string_view>

#include "base/byte_reader.h"

// The parts that binary XML and resources.arsc share. Android defines them in ResourceTypes.h.
namespace capuchin {

enum class ChunkType : std::uint16_t {
  string_pool = 0x0001,
  table = 0x0002,
  xml = 0x0003,
  xml_start_element = 0x0102,
  xml_end_element = 0x0103,
  xml_resource_map = 0x0180,
  table_package = 0x0200,
  table_type = 0x0201,
};

// Both readers span the whole chunk, since offsets count from its start.
struct Chunk {
  ChunkType type;
  ByteReader header;  // stands after the type and the two sizes
  ByteReader body;    // stands after the header
};

// Reads the chunk at which `reader` stands, and moves past it. `what` is as for ByteReader.
Chunk next_chunk(ByteReader& reader, std::string_view what);

// Decodes strings only when asked, so that, as on Android, a damaged one does no harm unless used.
class StringPool {
 public:
  explicit StringPool(Chunk chunk);

  // Valid UTF-8.
  std::string at(std::uint32_t index) const;

 private:
  ByteReader offsets_;
  std::uint32_t count_ = 0;
  std::size_t strings_start_ = 0;
  bool utf8_ = false;
};

struct ResourceValue {
  enum class Type : std::uint8_t {
    null = 0x00,
    reference = 0x01,
    string = 0x03,
    real = 0x04,
    dynamic_reference = 0x07,
    decimal = 0x10,
    hexadecimal = 0x11,
    boolean = 0x12,
  };

  Type type = Type::null;
  std::uint32_t data = 0;
  std::string text;  // of a string

  bool is_reference() const { return type == Type::reference || type == Type::dynamic_reference; }
  bool is_integer() const { return type >= Type::decimal; }
};

ResourceValue make_value(std::uint8_t type, std::uint32_t data, const StringPool& strings);

// Reads a Res_value.
ResourceValue read_value(ByteReader& reader, const StringPool& strings);

// A small file can name one long string a million times. This bounds the text made from it.
class TextBudget {
 public:
  explicit TextBudget(std::string_view what) : what_(what) {}

  // Gives `text` back, or throws BadInput when the budget is spent.
  std::string charge(std::string text);

 private:
  std::string_view what_;
  std::size_t spent_ = 0;
};

}  // namespace capuchin
