#include <utility>

#include "translate/flow/typed_code.h"

namespace capuchin::translate {
namespace {

using dex::Op;

void add_all(Live& live, const Live& more) {
  for (std::size_t i = 0; i < more.size(); ++i) live[i] |= more[i];
}

bool emits_nothing(const TypedInstruction& typed) {
  const Op op = typed.instruction->op;
  return op == Op::nop || ((op == Op::constant || op == Op::move) && typed.needed_kinds.empty());
}

// Whether its code starts by loading its first operand, once.
bool starts_with_first_use(const TypedInstruction& typed) {
  const Op op = typed.instruction->op;
  if (typed.uses.empty() || typed.uses[0].constant) return false;
  if (op == Op::move) return typed.needed_kinds == typed.uses[0].kind;
  return op != Op::filled_new_array && op != Op::fill_array_data;
}

// Turns what is live after the instruction into what is live before it. Returns whether nothing
// else reads the value of its first operand.
bool step_back(const dex::Code& code, const TypedCode& blocks, TypedInstruction& typed,
               Live& live) {
  const dex::Instruction& instruction = *typed.instruction;
  if (instruction.result) typed.needed_kinds = std::exchange(live[*instruction.result], {});
  for (const dex::Handler& handler : code.handlers_of(instruction)) {
    add_all(live, blocks[handler.block].live_on_entry);
  }
  bool is_last_use = false;
  for (std::size_t i = typed.uses.size(); i-- > 0;) {
    const Use& use = typed.uses[i];
    if (use.constant) continue;
    is_last_use = !live[use.where].has(use.kind);
    live[use.where] |= instruction.op == Op::move ? typed.needed_kinds : use.kind;
  }
  return is_last_use && starts_with_first_use(typed);
}

Live live_on_entry(const dex::Code& code, TypedCode& blocks, dex::BlockId id) {
  Live live(code.register_count);
  for (const dex::BlockId next : code.blocks[id].successors) {
    add_all(live, blocks[next].live_on_entry);
  }
  TypedInstruction* taker = nullptr;  // The next instruction, if it can take a value off the stack.
  std::vector<TypedInstruction>& instructions = blocks[id].instructions;
  for (std::size_t i = instructions.size(); i-- > 0;) {
    TypedInstruction& typed = instructions[i];
    const bool can_take = step_back(code, blocks, typed, live);
    if (emits_nothing(typed)) continue;
    typed.first_use_is_on_stack = false;
    typed.result_stays_on_stack = taker != nullptr && !typed.constant_result &&
                                  typed.instruction->result == taker->uses[0].where &&
                                  typed.needed_kinds == taker->uses[0].kind;
    if (typed.result_stays_on_stack) taker->first_use_is_on_stack = true;
    taker = can_take ? &typed : nullptr;
  }
  return live;
}

bool only_goes_forward(const dex::Code& code) {
  absl::InlinedVector<bool, 64> passed(code.blocks.size());
  for (const dex::BlockId id : code.layout) {
    passed[id] = true;
    for (const dex::BlockId next : dex::next_blocks(code, id)) {
      if (passed[next]) return false;
    }
  }
  return true;
}

}  // namespace

void find_liveness(const dex::Code& code, TypedCode& typed) {
  for (TypedBlock& block : typed) block.live_on_entry.resize(code.register_count);
  const bool one_round_is_enough = only_goes_forward(code);
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t i = code.layout.size(); i-- > 0;) {
      const dex::BlockId id = code.layout[i];
      Live live = live_on_entry(code, typed, id);
      changed |= !one_round_is_enough && live != typed[id].live_on_entry;
      typed[id].live_on_entry = std::move(live);
    }
  }
}

}  // namespace capuchin::translate
