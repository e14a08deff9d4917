#pragma once

#include <optional>
#include <unordered_map>

#include "package/resources/chunk.h"

namespace capuchin {

// The simple values of resources.arsc, as Android sees them while it installs an app: chosen by
// API level alone. English stands in for a missing default. Every fault of the file is BadInput.
class ResourceTable {
 public:
  // The table of an app that has none.
  ResourceTable() = default;
  // `bytes` must outlive the table.
  ResourceTable(ByteView bytes, int api_level);

  // Follows references. The result is null when they lead out of the table (to Android's own
  // resources, say), round in a circle, or to a style or an array.
  ResourceValue resolve(ResourceValue value) const;

 private:
  struct Entry {
    int rank = 0;  // of its configuration; the highest wins
    ByteReader bytes;
  };

  ResourceValue find(std::uint32_t id) const;

  std::optional<StringPool> strings_;
  std::unordered_map<std::uint32_t, Entry> entries_;
};

}  // namespace capuchin
