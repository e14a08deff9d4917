#include "translate/emit/short_blocks.h"

#include <algorithm>
#include <utility>

#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

constexpr std::size_t heaviest_block = 64;  // In instructions, operands and handlers.
constexpr std::size_t most_keys = 128;

// Null must fail in a part, where the handlers are.
void check_monitors_for_null(dex::Block& block) {
  if (std::ranges::none_of(block.instructions, is_monitor)) return;
  for (dex::Instruction& instruction : std::exchange(block.instructions, {})) {
    if (is_monitor(instruction)) {
      dex::Instruction& null_check = block.instructions.emplace_back(instruction);
      null_check.op = dex::Op::invoke_virtual;
      null_check.member = {dex::object_type, "getClass", "()Ljava/lang/Class;"};
      instruction.handlers.reset();
    }
    block.instructions.push_back(std::move(instruction));
  }
}

// It works on code that is analysed already, since analysis costs registers times blocks.
class Cutter {
 public:
  Cutter(dex::Code& code, TypedCode& typed) : code_(code), typed_(typed) {}

  void cut_all() {
    for (const dex::BlockId id : std::exchange(code_.layout, {})) cut(id);
    for (const dex::BlockId id : code_.layout) {
      for (std::size_t i = 0; i < typed_[id].instructions.size(); ++i) {
        TypedInstruction& typed = typed_[id].instructions[i];
        typed.instruction = &code_.blocks[id].instructions[i];
        typed.result_stays_on_stack = typed.first_use_is_on_stack = false;
      }
    }
  }

 private:
  dex::Block& last() { return code_.blocks[code_.layout.back()]; }

  // The last block leads to the new one, when it does not jump.
  void start_block() {
    const dex::BlockId added = code_.add_block({});
    typed_.emplace_back();
    last().successors.resize(std::max<std::size_t>(last().successors.size(), 1));
    last().successors.front() = added;
    code_.layout.push_back(added);
  }

  void append(const dex::Instruction& instruction, const TypedInstruction& typed) {
    last().instructions.push_back(instruction);
    typed_[code_.layout.back()].instructions.push_back(typed);
  }

  void cut(dex::BlockId id) {
    const dex::Block whole = std::exchange(code_.blocks[id], {});
    const TypedBlock typed = std::exchange(typed_[id], {});
    code_.layout.push_back(id);
    std::size_t weight = 0;
    for (std::size_t i = 0; i < whole.instructions.size(); ++i) {
      const dex::Instruction& instruction = whole.instructions[i];
      if (weight >= heaviest_block || is_monitor(instruction)) {
        start_block();
        weight = 0;
      }
      append(instruction, typed.instructions[i]);
      weight += 1 + instruction.operands.size() + code_.handlers_of(instruction).size();
      if (!is_monitor(instruction)) continue;
      start_block();
      weight = 0;
    }
    if (whole.keys.empty()) {
      last().successors = whole.successors;
    } else {
      cut_switch(whole, typed.instructions.back());
    }
  }

  // Each switch has the next as its default.
  void cut_switch(const dex::Block& whole, const TypedInstruction& typed) {
    for (std::size_t key = 0; key < whole.keys.size(); ++key) {
      if (key > 0 && key % most_keys == 0) {
        start_block();
        append(whole.instructions.back(), typed);
      }
      if (key % most_keys == 0) last().successors = {whole.successors.front()};
      last().keys.push_back(whole.keys[key]);
      last().successors.push_back(whole.successors[key + 1]);
    }
  }

  dex::Code& code_;
  TypedCode& typed_;
};

}  // namespace

bool is_monitor(const dex::Instruction& instruction) {
  return instruction.op == dex::Op::monitor_enter || instruction.op == dex::Op::monitor_exit;
}

AnalysedCode analyse_in_short_blocks(dex::Code& code) {
  for (dex::Block& block : code.blocks) check_monitors_for_null(block);
  AnalysedCode method(code);
  method.monitors.reset();  // The parts hold none.
  Cutter(code, method.typed).cut_all();
  return method;
}

}  // namespace capuchin::translate
