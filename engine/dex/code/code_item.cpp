#include "dex/code/code_item.h"

#include <cstdlib>

#include "dex/leb128.h"

namespace capuchin::dex {
namespace {

std::vector<CodeItem::Catch> read_catches(const DexFile& file, ByteReader list) {
  std::vector<CodeItem::Catch> catches;
  const std::int64_t size = read_sleb128(list);
  for (std::int64_t left = std::abs(size); left > 0; --left) {
    catches.push_back({.type = file.type(read_uleb128(list)), .address = read_uleb128(list)});
  }
  if (size <= 0) catches.push_back({.address = read_uleb128(list)});
  return catches;
}

// Runs the debug information's state machine, and keeps only its lines.
std::vector<CodeItem::Position> read_positions(ByteReader program) {
  enum : std::uint8_t {
    end_sequence,
    advance_address,
    advance_line,
    start_local,
    start_local_extended,
    end_local,
    restart_local,
    set_file = 9,
    first_special,
  };
  const auto skip_numbers = [&](std::uint32_t count) {
    for (; count > 0; --count) read_uleb128(program);
  };

  std::vector<CodeItem::Position> positions;
  CodeItem::Position current{.line = read_uleb128(program)};
  skip_numbers(read_uleb128(program));  // The parameters' names.
  for (std::uint8_t step = program.u8(); step != end_sequence; step = program.u8()) {
    if (step >= first_special) {
      current.address += (step - first_special) / 15;
      current.line += (step - first_special) % 15 - 4;
      positions.push_back(current);
    } else if (step == advance_address) {
      current.address += read_uleb128(program);
    } else if (step == advance_line) {
      current.line += read_sleb128(program);
    } else if (step == start_local || step == start_local_extended) {
      skip_numbers(step == start_local ? 3 : 4);
    } else if (step == end_local || step == restart_local || step == set_file) {
      skip_numbers(1);
    }
  }
  return positions;
}

}  // namespace

CodeItem read_code_item(const DexFile& file, std::uint32_t offset) {
  ByteReader reader = file.at(offset);
  CodeItem item{.register_count = reader.u16()};
  reader.skip(4);  // The counts of registers that come in and go out.
  const std::size_t try_count = reader.u16();
  const std::uint32_t debug_offset = reader.u32();
  const std::size_t unit_count = reader.u32();
  item.units = reader.take(unit_count * 2);

  if (try_count > 0) reader.skip(unit_count % 2 * 2);
  const std::size_t catch_lists = reader.position() + try_count * 8;
  for (std::size_t i = 0; i < try_count; ++i) {
    const std::uint32_t begin = reader.u32();
    item.tries.push_back({.begin = begin,
                          .end = begin + reader.u16(),
                          .catches = read_catches(file, file.at(catch_lists + reader.u16()))});
  }
  if (debug_offset != 0) item.positions = read_positions(file.at(debug_offset));
  return item;
}

}  // namespace capuchin::dex
