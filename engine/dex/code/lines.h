#pragma once

#include <algorithm>

#include "dex/code/code_item.h"

namespace capuchin::dex {

// As a stack shows it: without debug information, the address stands for the line.
inline int line_at(const CodeItem& code, std::uint32_t address) {
  if (code.positions.empty()) return static_cast<int>(address);
  const auto after =
      std::ranges::upper_bound(code.positions, address, {}, &CodeItem::Position::address);
  return after == code.positions.begin() ? 0 : static_cast<int>(std::prev(after)->line);
}

}  // namespace capuchin::dex
