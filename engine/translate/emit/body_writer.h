#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "translate/emit/instruction_writer.h"
#include "translate/flow/monitors.h"

namespace capuchin::translate {

// A method's code with all that is known about it.
struct AnalysedCode {
  explicit AnalysedCode(const dex::Code& method_code);

  const dex::Code& code;
  TypedCode typed;
  std::optional<std::vector<HeldMonitors>> monitors;
};

// Writes blocks as JVM code: their instructions, jumps, exception ranges, monitors and lines.
class BodyWriter {
 public:
  // Writes a return, whose value is on the stack.
  using Return = std::function<void(std::optional<Kind>)>;

  BodyWriter(const ClassContext& context, const AnalysedCode& method, Assembler& out);

  InstructionWriter& instructions() { return instructions_; }

  // The caller must place the labels of blocks that it does not have written.
  Label label_of(dex::BlockId block) const { return labels_[block]; }

  // Writes the blocks in this order, and returns where each starts.
  std::vector<std::size_t> write(std::span<const dex::BlockId> blocks, const Return& write_return);

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  struct TryRange {
    Range range;
    std::uint32_t handlers;
  };

  struct Monitor {
    HeldMonitors held;  // Itself last.
    std::vector<Range> ranges;
  };

  void write_block(dex::BlockId id, std::optional<dex::BlockId> next, const Return& write_return);
  void write_plain(const TypedInstruction& typed);
  void write_if(const TypedInstruction& typed, const dex::Block& block,
                std::optional<dex::BlockId> next);
  void write_switch(const TypedInstruction& typed, const dex::Block& block);
  void write_monitor(const TypedInstruction& typed);
  void cover(const dex::Instruction& instruction, std::size_t begin);
  void close_try_range();
  void close_monitor_range();
  void write_monitor_handlers();
  Assembler::Local monitor_local(std::size_t depth);

  const AnalysedCode& method_;
  Assembler& out_;
  InstructionWriter instructions_;
  std::vector<Label> labels_;
  std::optional<TryRange> try_range_;
  HeldMonitors held_;
  std::size_t held_since_ = 0;
  std::vector<Assembler::Local> monitor_locals_;
  std::map<std::uint32_t, Monitor> monitors_;  // By the address of their monitor-enter.
};

// A JVM return of the value on the stack, if there is one.
void write_plain_return(Assembler& out, std::optional<Kind> kind);

}  // namespace capuchin::translate
