#pragma once

#include <array>
#include <optional>
#include <vector>

#include "translate/classfile/assembler.h"
#include "translate/emit/class_context.h"
#include "translate/emit/frame.h"
#include "translate/flow/typed_code.h"

namespace capuchin::translate {

// Writes the JVM code of single instructions, and gives registers their local variables.
class InstructionWriter {
 public:
  InstructionWriter(const ClassContext& context, Assembler& out, std::uint32_t register_count)
      : context_(context), out_(out), locals_(register_count) {}

  Assembler::Local local(dex::Register where, Kind kind);

  // From now on registers are kept there, and not in local variables.
  void keep_registers_in(Frame& frame) { frame_ = &frame; }

  void load_operands(const TypedInstruction& typed);
  // All of an instruction that can throw; its result stays on the stack. Jumps, returns and
  // monitors are left to the caller.
  void compute(const TypedInstruction& typed);
  void store_result(const TypedInstruction& typed);

 private:
  void load(dex::Register where, Kind kind);
  void store(dex::Register where, Kind kind);
  void load(const Use& use);
  void load_first(const TypedInstruction& typed);
  void copy(const TypedInstruction& typed);
  void push_class(std::string_view type);
  void make_filled_array(const TypedInstruction& typed);
  void fill_array(const TypedInstruction& typed);
  void operate(const TypedInstruction& typed);
  void invoke(const dex::Instruction& call);
  ConstantPool::Index method_handle(const dex::MethodHandle& handle);
  ConstantPool::Index bootstrap_argument(const dex::Value& value);

  const ClassContext& context_;
  Assembler& out_;
  std::vector<std::array<std::optional<Assembler::Local>, all_kinds.size()>> locals_;
  std::optional<Assembler::Local> index_local_;
  Frame* frame_ = nullptr;
};

}  // namespace capuchin::translate
