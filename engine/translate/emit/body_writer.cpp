#include "translate/emit/body_writer.h"

#include <utility>

namespace capuchin::translate {

using dex::Op;
using enum Bytecode;

AnalysedCode::AnalysedCode(const dex::Code& method_code)
    : code(method_code), typed(infer_types(code)), monitors(find_held_monitors(code)) {
  find_liveness(code, typed);
}

void write_plain_return(Assembler& out, std::optional<Kind> kind) {
  kind ? out.op(ireturn + *kind, -size_of(*kind)) : out.op(return_void, 0);
}

BodyWriter::BodyWriter(const ClassContext& context, const AnalysedCode& method, Assembler& out)
    : method_(method), out_(out), instructions_(context, out, method.code.register_count) {
  labels_.reserve(method.code.blocks.size());
  while (labels_.size() < method.code.blocks.size()) labels_.push_back(out.new_label());
}

std::vector<std::size_t> BodyWriter::write(std::span<const dex::BlockId> blocks,
                                           const Return& write_return) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    starts.push_back(out_.position());
    if (method_.monitors) held_ = (*method_.monitors)[blocks[i]];
    write_block(blocks[i], i + 1 < blocks.size() ? std::optional(blocks[i + 1]) : std::nullopt,
                write_return);
    close_try_range();
    close_monitor_range();
  }
  write_monitor_handlers();
  return starts;
}

void BodyWriter::write_block(dex::BlockId id, std::optional<dex::BlockId> next,
                             const Return& write_return) {
  const dex::Block& block = method_.code.blocks[id];
  out_.place(labels_[id], block.is_handler() ? 1 : 0);
  held_since_ = out_.position();
  for (const TypedInstruction& typed : method_.typed[id].instructions) {
    const dex::Instruction& instruction = *typed.instruction;
    // Without debug information Android shows the address, and mapping files count on that.
    if (instruction.can_throw()) {
      out_.mark_line(method_.code.has_lines ? instruction.line : instruction.address);
    }
    if (dex::is_if(instruction.op)) return write_if(typed, block, next);
    if (dex::is_switch(instruction.op)) return write_switch(typed, block);
    if (instruction.op == Op::return_from) {
      instructions_.load_operands(typed);
      write_return(typed.uses.empty() ? std::nullopt : std::optional(typed.uses[0].kind));
    } else if (instruction.op == Op::monitor_enter || instruction.op == Op::monitor_exit) {
      write_monitor(typed);
    } else if (instruction.op != Op::jump) {
      write_plain(typed);
    }
  }
  if (!block.successors.empty() && block.successors[0] != next) {
    out_.jump(labels_[block.successors[0]]);
  }
}

void BodyWriter::write_plain(const TypedInstruction& typed) {
  const std::size_t begin = out_.position();
  instructions_.compute(typed);
  cover(*typed.instruction, begin);
  instructions_.store_result(typed);
}

void BodyWriter::write_if(const TypedInstruction& typed, const dex::Block& block,
                          std::optional<dex::BlockId> next) {
  instructions_.load_operands(typed);
  const bool with_zero = typed.uses.size() == 1;
  Bytecode condition = with_zero ? ifeq : if_icmpeq;
  if (typed.uses[0].kind == Kind::reference) condition = with_zero ? ifnull : if_acmpeq;
  condition = condition + (static_cast<int>(typed.instruction->op) - static_cast<int>(Op::if_eq));

  const dex::BlockId when_false = block.successors[0];
  const dex::BlockId when_true = block.successors[1];
  if (when_true == next) return out_.jump_if(opposite(condition), labels_[when_false]);
  out_.jump_if(condition, labels_[when_true]);
  if (when_false != next) out_.jump(labels_[when_false]);
}

void BodyWriter::write_switch(const TypedInstruction& typed, const dex::Block& block) {
  instructions_.load_operands(typed);
  std::vector<Assembler::Case> cases;
  cases.reserve(block.keys.size());
  for (std::size_t i = 0; i < block.keys.size(); ++i) {
    cases.push_back({block.keys[i], labels_[block.successors[i + 1]]});
  }
  out_.switch_on(cases, labels_[block.successors[0]]);
}

// A range covers a block's instructions that can throw, and what lies between them. More would let
// a handler be entered with locals that it cannot use.
void BodyWriter::cover(const dex::Instruction& instruction, std::size_t begin) {
  if (!instruction.can_throw()) return;
  if (try_range_ && try_range_->handlers != instruction.handlers) close_try_range();
  if (!instruction.handlers) return;
  if (!try_range_) try_range_ = {.range = {.begin = begin}, .handlers = *instruction.handlers};
  try_range_->range.end = out_.position();
}

void BodyWriter::close_try_range() {
  if (!try_range_) return;
  for (const dex::Handler& handler : method_.code.handler_lists[try_range_->handlers]) {
    out_.cover(try_range_->range.begin, try_range_->range.end, labels_[handler.block],
               handler.type);
  }
  try_range_.reset();
}

Assembler::Local BodyWriter::monitor_local(std::size_t depth) {
  while (monitor_locals_.size() <= depth)
    monitor_locals_.push_back(out_.new_local(Kind::reference));
  return monitor_locals_[depth];
}

void BodyWriter::write_monitor(const TypedInstruction& typed) {
  const dex::Instruction& instruction = *typed.instruction;
  const bool enters = instruction.op == Op::monitor_enter;
  const std::size_t begin = out_.position();
  instructions_.load_operands(typed);
  if (enters && method_.monitors) {
    out_.op(dup, 1);
    out_.store(monitor_local(held_.size()));
  }
  out_.op(enters ? monitorenter : monitorexit, -1);
  cover(instruction, begin);
  close_try_range();
  if (!method_.monitors) return;
  close_monitor_range();
  enters ? held_.push_back(&instruction) : held_.pop_back();
}

void BodyWriter::close_monitor_range() {
  const std::size_t begin = std::exchange(held_since_, out_.position());
  if (held_.empty()) return;
  Monitor& monitor = monitors_[held_.back()->address];
  monitor.held = held_;
  if (monitor.ranges.empty() || monitor.ranges.back().end != begin) {
    monitor.ranges.push_back({.begin = begin});
  }
  monitor.ranges.back().end = out_.position();
}

// HotSpot compiles a method only if nothing can throw out of it with a monitor held. Dex handlers
// do not see to that for probes, nor for `ldc`, so each monitor gets a handler of last resort.
void BodyWriter::write_monitor_handlers() {
  for (const auto& [address, monitor] : monitors_) {
    const Label handler = out_.new_label();
    for (const Range& range : monitor.ranges) out_.cover(range.begin, range.end, handler, "");
    out_.place(handler, 1);
    for (std::size_t depth = monitor.held.size(); depth-- > 0;) {
      out_.load(monitor_local(depth));
      out_.op(monitorexit, -1);
    }
    out_.op(athrow, -1);
  }
}

}  // namespace capuchin::translate
