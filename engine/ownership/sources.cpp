#include "ownership/sources.h"

#include <algorithm>

namespace capuchin::ownership {

using dex::Op;

std::size_t index_at(Instructions code, std::uint32_t address) {
  const auto found = std::ranges::lower_bound(
      code, address, {}, [](const auto& each) { return each.instruction.address; });
  return static_cast<std::size_t>(found - code.begin());
}

Sources::Sources(Instructions code) : code_(code), before_(code.size()) {
  for (std::size_t index = 1; index < code.size(); ++index) before_[index] = index - 1;
  for (std::size_t index = 0; index < code.size(); ++index) {
    for (const std::uint32_t address : code[index].targets) {
      const std::size_t target = index_at(code, address);
      if (target <= index || target == code.size()) continue;
      const Op above = code[target - 1].instruction.op;
      if (above == Op::jump || above == Op::return_from || above == Op::throw_exception)
        before_[target] = index;
    }
  }
}

Sources::Source Sources::of(std::size_t index, dex::Register where) const {
  constexpr int farthest = 2000;
  for (int steps = 0; index > 0 && steps < farthest; ++steps) {
    index = before_[index];
    const dex::Instruction& instruction = code_[index].instruction;
    if (instruction.result != where) continue;
    if (instruction.op != Op::move) return {&instruction, where};
    where = instruction.operands.front();
  }
  return {.where = where};
}

}  // namespace capuchin::ownership
