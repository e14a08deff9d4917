#include "translate/flow/monitors.h"

namespace capuchin::translate {

std::optional<std::vector<HeldMonitors>> find_held_monitors(const dex::Code& code) {
  constexpr std::size_t deepest = 32;  // As in Android's verifier.
  std::vector<HeldMonitors> on_entry(code.blocks.size());
  std::vector<bool> seen(code.blocks.size());
  std::vector<dex::BlockId> pending;
  bool agreed = true;
  const auto flow_into = [&](dex::BlockId block, const HeldMonitors& held) {
    if (seen[block]) {
      agreed &= on_entry[block].size() == held.size();
      return;
    }
    seen[block] = true;
    on_entry[block] = held;
    pending.push_back(block);
  };

  flow_into(code.layout.front(), {});
  while (!pending.empty()) {
    const dex::Block& block = code.blocks[pending.back()];
    HeldMonitors held = on_entry[pending.back()];
    pending.pop_back();
    for (const dex::Instruction& instruction : block.instructions) {
      for (const dex::Handler& handler : code.handlers_of(instruction)) {
        flow_into(handler.block, held);
      }
      if (instruction.op == dex::Op::monitor_enter) {
        if (held.size() == deepest) return std::nullopt;
        held.push_back(&instruction);
      } else if (instruction.op == dex::Op::monitor_exit) {
        if (held.empty()) return std::nullopt;
        held.pop_back();
      }
    }
    for (const dex::BlockId next : block.successors) flow_into(next, held);
  }
  if (!agreed) return std::nullopt;
  return on_entry;
}

}  // namespace capuchin::translate
