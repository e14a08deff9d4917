#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace capuchin {

// One of the runs among which the work is divided.
struct Shard {
  std::uint32_t number = 1;  // from 1
  std::uint32_t count = 1;

  // Its part of a list that is the same in all of them.
  template <typename Item>
  std::vector<Item> part_of(const std::vector<Item>& all) const {
    std::vector<Item> part;
    for (std::size_t index = number - 1; index < all.size(); index += count)
      part.push_back(all[index]);
    return part;
  }

  auto operator<=>(const Shard&) const = default;
};

}  // namespace capuchin
