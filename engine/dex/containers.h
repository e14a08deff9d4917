#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <xxhash.h>

#include <functional>
#include <string_view>

namespace capuchin::dex {

// For the short lists that each instruction has. Up to four elements take no allocation.
template <typename Element>
using Few = absl::InlinedVector<Element, 4>;

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    return XXH3_64bits(text.data(), text.size());
  }
};

// Its order changes from run to run, so nothing may iterate over it.
template <typename Value, typename Key = std::string_view>
using TextMap = absl::flat_hash_map<Key, Value, TextHash, std::equal_to<>>;

}  // namespace capuchin::dex
