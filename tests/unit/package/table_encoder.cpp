#include "unit/package/table_encoder.h"

#include <cstring>

#include "base/byte_reader.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using std::uint16_t;
using std::uint32_t;

constexpr uint32_t no_entry = 0xffffffff;

void overwrite(std::string& bytes, std::size_t offset, uint32_t value) {
  std::memcpy(&bytes.at(offset), &value, sizeof value);
}

std::string reencode_entry(ByteReader entry, bool compact) {
  ByteReader fields = entry;
  const uint16_t header_size = fields.u16();
  const uint16_t flags = fields.u16();
  const uint32_t key = fields.u32();
  if ((flags & 1) != 0) {
    fields.skip(4);  // the parent of a style
    return std::string(as_text(entry.take(header_size + std::size_t{12} * fields.u32())));
  }
  if (!compact) return std::string(as_text(entry.take(header_size + 8)));
  std::string bytes;
  fields.skip(3);
  put<uint16_t>(bytes, key);
  put<uint16_t>(bytes, flags | 8 | fields.u8() << 8);
  put<uint32_t>(bytes, fields.u32());
  return bytes;
}

std::string reencode_type(std::string_view chunk, Offsets offsets, bool compact) {
  const ByteReader reader(as_bytes(chunk), "type");
  const uint16_t header_size = reader.at(2).u16();
  const uint32_t count = reader.at(12).u32();
  const std::size_t entries_start = reader.at(16).u32();

  std::string list;
  std::string entries;
  ByteReader old_list = reader.at(header_size);
  for (uint32_t index = 0; index < count; ++index) {
    const uint32_t old_offset = old_list.u32();
    const bool gap = old_offset == no_entry;
    if (offsets == Offsets::wide) put<uint32_t>(list, gap ? no_entry : entries.size());
    if (offsets == Offsets::narrow) put<uint16_t>(list, gap ? 0xffff : entries.size() / 4);
    if (gap) continue;
    if (offsets == Offsets::sparse) put<uint32_t>(list, index | entries.size() / 4 << 16);
    entries += reencode_entry(reader.at(entries_start + old_offset), compact);
  }
  list.append(list.size() % 4, '\0');

  std::string header(chunk.substr(0, header_size));
  if (offsets == Offsets::narrow) header[9] = 2;
  if (offsets == Offsets::sparse) {
    header[9] = 1;
    overwrite(header, 12, list.size() / 4);
  }
  overwrite(header, 4, header_size + list.size() + entries.size());
  overwrite(header, 16, header_size + list.size());
  return header + list + entries;
}

}  // namespace

std::string reencode_table(std::string_view table, Offsets offsets, bool compact_entries) {
  const ByteReader reader(as_bytes(table), "table");
  const uint16_t type = reader.at(0).u16();
  if (type == 0x201) return reencode_type(table, offsets, compact_entries);
  if (type != 0x002 && type != 0x200) return std::string(table);

  // The table and its packages hold further chunks.
  std::string bytes(table.substr(0, reader.at(2).u16()));
  for (std::size_t start = bytes.size(); start < table.size();) {
    const uint32_t size = reader.at(start + 4).u32();
    bytes += reencode_table(table.substr(start, size), offsets, compact_entries);
    start += size;
  }
  overwrite(bytes, 4, bytes.size());
  return bytes;
}

}  // namespace capuchin::testing
