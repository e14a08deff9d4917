#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dex/code/instruction.h"

namespace capuchin::ownership {

using Instructions = std::span<const dex::DecodedInstruction>;

// The index of the first instruction at or after an address.
std::size_t index_at(Instructions code, std::uint32_t address);

// Finds where the value of a register comes from, on one of the ways to an instruction.
class Sources {
 public:
  struct Source {
    const dex::Instruction* instruction = nullptr;  // null for a parameter, or if it is too far
    dex::Register where = 0;                        // that it wrote, or that the parameter is in
  };

  explicit Sources(Instructions code);

  // Follows moves.
  Source of(std::size_t index, dex::Register where) const;

 private:
  Instructions code_;
  std::vector<std::size_t> before_;  // for each instruction, an earlier one that leads to it
};

}  // namespace capuchin::ownership
