#include "package/resources/resource_table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "package/resources/resource_entries.h"

namespace capuchin {
namespace {

constexpr int reference_limit = 20;  // Android's
constexpr std::size_t entry_limit = 2'000'000;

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

}  // namespace

ResourceTable::ResourceTable(ByteView bytes, int api_level) {
  const TableChunks table = read_table_chunks(bytes);
  for (const TablePackage& package : table.packages) {
    for (const TypeChunk& type : package.types) {
      const std::optional<int> rank = rank_configuration(type.configuration(), api_level);
      if (!rank) continue;
      if (entries_.size() > entry_limit) type.configuration().fail("it has too many entries");
      for (const TypeChunk::Slot& slot : type.slots()) {
        if (!table.strings) slot.entry.fail("it has no strings");
        const Entry entry{*rank, slot.entry};
        Entry& best = entries_.try_emplace(slot.id, entry).first->second;
        if (entry.rank > best.rank) best = entry;
      }
    }
  }
  strings_ = table.strings;
}

ResourceValue ResourceTable::find(std::uint32_t id) const {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return {};
  return read_entry(found->second.bytes, *strings_).value;
}

ResourceValue ResourceTable::resolve(ResourceValue value) const {
  for (int followed = 0; value.is_reference(); ++followed) {
    if (followed == reference_limit) return {};
    value = find(value.data);
  }
  return value;
}

}  // namespace capuchin
