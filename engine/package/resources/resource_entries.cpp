#include "package/resources/resource_entries.h"

namespace capuchin {
namespace {

constexpr std::string_view what = "resources.arsc";

constexpr std::uint8_t sparse_type = 0x01;
constexpr std::uint8_t offset16_type = 0x02;
constexpr std::uint16_t complex_entry = 0x0001;
constexpr std::uint16_t compact_entry = 0x0008;

constexpr std::uint32_t entries_of_a_type_limit = 0x10000;

struct ListItem {
  std::uint32_t index = 0;
  std::size_t offset = 0;
};

// Reads the next item of a type's list of entries. Nothing when it marks a gap.
std::optional<ListItem> read_list_item(ByteReader& list, std::uint8_t flags,
                                       std::uint32_t position) {
  if ((flags & sparse_type) != 0) {
    return ListItem{.index = list.u16(), .offset = std::size_t{4} * list.u16()};
  }
  if ((flags & offset16_type) != 0) {
    const std::uint16_t words = list.u16();
    if (words == 0xffff) return std::nullopt;
    return ListItem{.index = position, .offset = std::size_t{4} * words};
  }
  const std::uint32_t offset = list.u32();
  if (offset == 0xffffffff) return std::nullopt;
  return ListItem{.index = position, .offset = offset};
}

TablePackage read_package(Chunk chunks) {
  TablePackage package;
  const std::uint32_t id = chunks.header.u32();
  while (chunks.body.remaining() > 0) {
    const Chunk chunk = next_chunk(chunks.body, what);
    if (chunk.type == ChunkType::table_type) package.types.emplace_back(chunk, id);
    if (chunk.type == ChunkType::string_pool)
      (package.type_names ? package.entry_names : package.type_names).emplace(chunk);
  }
  return package;
}

}  // namespace

TypeChunk::TypeChunk(Chunk chunk, std::uint32_t package_id)
    : chunk_(chunk), package_id_(package_id) {
  ByteReader& header = chunk_.header;
  type_id_ = header.u8();
  flags_ = header.u8();
  header.skip(2);
  count_ = header.u32();
  entries_start_ = header.u32();
}

std::vector<TypeChunk::Slot> TypeChunk::slots() const {
  ByteReader list = chunk_.body;
  if (count_ > entries_of_a_type_limit) list.fail("it has too many entries");
  std::vector<Slot> all;
  for (std::uint32_t position = 0; position < count_; ++position) {
    if (const std::optional<ListItem> item = read_list_item(list, flags_, position)) {
      // As on Android, an offset past the end does no harm unless its entry is read.
      const std::size_t end = list.position() + list.remaining();
      all.push_back({package_id_ << 24 | type_id_ << 16 | item->index,
                     list.at(std::min(entries_start_ + item->offset, end))});
    }
  }
  return all;
}

TableChunks read_table_chunks(ByteView bytes) {
  ByteReader file(bytes, what);
  Chunk table = next_chunk(file, what);
  if (table.type != ChunkType::table) file.fail("it is not a resource table");
  TableChunks chunks;
  while (table.body.remaining() > 0) {
    const Chunk chunk = next_chunk(table.body, what);
    if (chunk.type == ChunkType::string_pool && !chunks.strings) chunks.strings.emplace(chunk);
    if (chunk.type == ChunkType::table_package) chunks.packages.push_back(read_package(chunk));
  }
  return chunks;
}

ResourceEntry read_entry(ByteReader entry, const StringPool& strings,
                         const std::function<void(const ResourceEntry::Item&)>& take_item) {
  const std::size_t start = entry.position();
  const std::uint16_t header_size = entry.u16();  // a compact entry has its name here
  const std::uint16_t flags = entry.u16();
  if ((flags & compact_entry) != 0)
    return {header_size, make_value(flags >> 8, entry.u32(), strings)};
  const std::uint32_t name = entry.u32();
  ByteReader body = entry.at(start + header_size);
  if ((flags & complex_entry) == 0) return {name, read_value(body, strings)};
  if (!take_item) return {name};
  take_item({0, {ResourceValue::Type::reference, entry.u32()}});
  for (std::uint32_t left = entry.u32(); left > 0; --left) {
    const std::uint32_t key = body.u32();
    take_item({key, read_value(body, strings)});
  }
  return {name};
}

}  // namespace capuchin
