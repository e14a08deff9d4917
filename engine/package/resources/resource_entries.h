#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "package/resources/chunk.h"

// The layout of resources.arsc. Every fault of the file is BadInput.
namespace capuchin {

// The entries of one type in one configuration.
class TypeChunk {
 public:
  struct Slot {
    std::uint32_t id = 0;
    ByteReader entry;
  };

  TypeChunk(Chunk chunk, std::uint32_t package_id);

  std::uint32_t type_id() const { return type_id_; }
  // It stands at a ResTable_config.
  ByteReader configuration() const { return chunk_.header; }
  std::vector<Slot> slots() const;

 private:
  Chunk chunk_;
  std::uint32_t package_id_;
  std::uint32_t type_id_ = 0;
  std::uint8_t flags_ = 0;
  std::uint32_t count_ = 0;
  std::size_t entries_start_ = 0;
};

struct TablePackage {
  std::optional<StringPool> type_names;  // by the type's id, less one
  std::optional<StringPool> entry_names;
  std::vector<TypeChunk> types;
};

struct TableChunks {
  std::optional<StringPool> strings;
  std::vector<TablePackage> packages;
};

// `bytes` must outlive the result.
TableChunks read_table_chunks(ByteView bytes);

struct ResourceEntry {
  // A part of a style, an array or plurals. A style's parent has the key 0.
  struct Item {
    std::uint32_t key = 0;
    ResourceValue value;
  };

  std::uint32_t name = 0;  // an index into the package's entry names
  ResourceValue value;     // null if it has items
};

// Items are read only if there is someone to take them.
ResourceEntry read_entry(ByteReader entry, const StringPool& strings,
                         const std::function<void(const ResourceEntry::Item&)>& take_item = {});

}  // namespace capuchin
