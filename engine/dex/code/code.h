#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "dex/class_def.h"
#include "dex/code/instruction.h"
#include "dex/hierarchy.h"

namespace capuchin::dex {

using BlockId = std::uint32_t;

struct Handler {
  std::string_view type;  // Empty: every exception.
  BlockId block = 0;
};

// Instructions that run in a row, unless one throws.
struct Block {
  std::vector<Instruction> instructions;
  // After an `if`: where it goes when false, and when true. After a switch: the default, and a
  // block for each key. After a return or a throw: none. Otherwise one.
  Few<BlockId> successors;
  std::vector<std::int32_t> keys;  // Ascending.

  bool is_handler() const {
    return !instructions.empty() && instructions.front().op == Op::move_exception;
  }
  // Puts instructions before all others but move-exception.
  void prepend(Few<Instruction> added) {
    instructions.insert(instructions.begin() + (is_handler() ? 1 : 0),
                        std::make_move_iterator(added.begin()),
                        std::make_move_iterator(added.end()));
  }
};

// A method's control flow graph: the one form of code that analyses read and passes rewrite.
// Every block can be reached. A call holds its own result, so there is no move-result. A handler
// starts with move-exception, which may have no result, and only exceptions lead to it.
struct Code {
  struct Parameter {
    Register where = 0;
    std::string_view type;
  };

  std::uint32_t register_count = 0;
  std::vector<Parameter> parameters;  // The receiver first.
  std::string_view result_type;
  bool has_lines = false;
  std::vector<Block> blocks;
  std::vector<BlockId> layout;  // Every block, in the order of the file. The first is the entry.
  std::vector<std::vector<Handler>> handler_lists;

  Register new_register() { return register_count++; }
  // The caller gives it a place in the layout.
  BlockId add_block(Block block) {
    blocks.push_back(std::move(block));
    return static_cast<BlockId>(blocks.size() - 1);
  }
  std::span<const Handler> handlers_of(const Instruction& instruction) const {
    if (!instruction.handlers) return {};
    return handler_lists[*instruction.handlers];
  }
};

// Code with the method's parameters in the last of so many registers, and as yet no block.
Code empty_code(const MethodDef& method, std::uint32_t register_count);

// The method must have code. Throws InvalidCode if its control flow is unsound.
// As on Android, a handler for a class that cannot be loaded is left out.
Code read_code(const DexFile& file, const MethodDef& method, const Hierarchy& hierarchy);

// A block's successors and the handlers of its instructions, with repeats.
Few<BlockId> next_blocks(const Code& code, BlockId id);

// Blocks such that every cycle passes through one of them.
std::vector<BlockId> loop_heads(const Code& code);

}  // namespace capuchin::dex
