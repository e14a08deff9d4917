#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "dex/dex_file.h"

namespace capuchin::dex {

// A method's code as it stands in the file. Addresses count 16-bit units.
struct CodeItem {
  struct Catch {
    std::string_view type;  // Empty: every exception.
    std::uint32_t address = 0;
  };

  struct Try {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::vector<Catch> catches;
  };

  struct Position {
    std::uint32_t address = 0;
    std::uint32_t line = 0;
  };

  std::uint32_t register_count = 0;
  ByteView units;
  std::vector<Try> tries;           // In the order of their addresses.
  std::vector<Position> positions;  // Likewise.
};

CodeItem read_code_item(const DexFile& file, std::uint32_t offset);

}  // namespace capuchin::dex
