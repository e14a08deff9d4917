#include "package/resource_table.h"

#include <algorithm>
#include <array>
#include <utility>

namespace capuchin {
namespace {

constexpr std::string_view what = "resources.arsc";

constexpr std::uint8_t sparse_type = 0x01;
constexpr std::uint8_t offset16_type = 0x02;
constexpr std::uint16_t complex_entry = 0x0001;
constexpr std::uint16_t compact_entry = 0x0008;

constexpr int reference_limit = 20;  // Android's
constexpr std::size_t entry_limit = 2'000'000;
constexpr std::uint32_t entries_of_a_type_limit = 0x10000;

// Nothing when the configuration does not apply. Reads a ResTable_config, whose size has grown
// with Android's versions; zero means "any" in each field.
std::optional<int> rank_configuration(ByteReader reader, int api_level) {
  std::array<std::uint8_t, 64> fields{};
  const std::size_t size = std::clamp<std::size_t>(reader.u32(), 4, fields.size());
  std::ranges::copy(reader.take(size - 4), fields.begin() + 4);
  const auto take_field = [&fields](std::size_t offset) {
    return std::exchange(fields[offset], 0) | std::exchange(fields[offset + 1], 0) << 8;
  };
  const int language = take_field(8);
  const int country = take_field(10);
  take_field(14);  // every density applies
  const int version = take_field(24);

  constexpr int english = 'e' | 'n' << 8;
  constexpr int united_states = 'U' | 'S' << 8;
  const bool is_default = language == 0 && country == 0;
  const bool is_english = language == english && (country == 0 || country == united_states);
  const bool has_other_qualifier = std::ranges::any_of(fields, [](auto byte) { return byte != 0; });
  if (has_other_qualifier || version > api_level || !(is_default || is_english)) {
    return std::nullopt;
  }
  return is_default ? api_level + 1 + version : version;
}

struct Slot {
  std::uint32_t index = 0;
  std::size_t offset = 0;
};

// Reads the next item of a type's list of entries. Nothing when it marks a gap.
std::optional<Slot> read_slot(ByteReader& list, std::uint8_t flags, std::uint32_t position) {
  if ((flags & sparse_type) != 0) {
    return Slot{.index = list.u16(), .offset = std::size_t{4} * list.u16()};
  }
  if ((flags & offset16_type) != 0) {
    const std::uint16_t words = list.u16();
    if (words == 0xffff) return std::nullopt;
    return Slot{.index = position, .offset = std::size_t{4} * words};
  }
  const std::uint32_t offset = list.u32();
  if (offset == 0xffffffff) return std::nullopt;
  return Slot{.index = position, .offset = offset};
}

}  // namespace

ResourceTable::ResourceTable(ByteView bytes, int api_level) {
  ByteReader file(bytes, what);
  Chunk table = next_chunk(file, what);
  if (table.type != ChunkType::table) file.fail("it is not a resource table");
  while (table.body.remaining() > 0) {
    const Chunk chunk = next_chunk(table.body, what);
    if (chunk.type == ChunkType::string_pool && !strings_) strings_.emplace(chunk);
    if (chunk.type == ChunkType::table_package) add_package(chunk, api_level);
  }
  if (!strings_ && !entries_.empty()) file.fail("it has no strings");
}

void ResourceTable::add_package(Chunk package, int api_level) {
  const std::uint32_t id = package.header.u32();
  while (package.body.remaining() > 0) {
    const Chunk chunk = next_chunk(package.body, what);
    if (chunk.type == ChunkType::table_type) add_type(chunk, id, api_level);
  }
}

void ResourceTable::add_type(Chunk type, std::uint32_t package_id, int api_level) {
  const std::uint32_t type_id = type.header.u8();
  const std::uint8_t flags = type.header.u8();
  type.header.skip(2);
  const std::uint32_t count = type.header.u32();
  const std::size_t entries_start = type.header.u32();
  const std::optional<int> rank = rank_configuration(type.header, api_level);
  if (!rank) return;
  if (count > entries_of_a_type_limit || entries_.size() > entry_limit) {
    type.body.fail("it has too many entries");
  }
  for (std::uint32_t position = 0; position < count; ++position) {
    const std::optional<Slot> slot = read_slot(type.body, flags, position);
    if (!slot) continue;
    const Entry entry{.rank = *rank, .chunk = type.body, .offset = entries_start + slot->offset};
    const std::uint32_t id = package_id << 24 | type_id << 16 | slot->index;
    Entry& best = entries_.try_emplace(id, entry).first->second;
    if (entry.rank > best.rank) best = entry;
  }
}

ResourceValue ResourceTable::find(std::uint32_t id) const {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return {};
  const Entry& entry = found->second;
  ByteReader reader = entry.chunk.at(entry.offset);
  const std::uint16_t header_size = reader.u16();  // a compact entry has its key here
  const std::uint16_t flags = reader.u16();
  if ((flags & compact_entry) != 0) return make_value(flags >> 8, reader.u32(), *strings_);
  if ((flags & complex_entry) != 0) return {};
  reader = reader.at(entry.offset + header_size);
  return read_value(reader, *strings_);
}

ResourceValue ResourceTable::resolve(ResourceValue value) const {
  for (int followed = 0; value.is_reference(); ++followed) {
    if (followed == reference_limit) return {};
    value = find(value.data);
  }
  return value;
}

}  // namespace capuchin
