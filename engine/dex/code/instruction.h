#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "dex/code/opcodes.h"
#include "dex/containers.h"
#include "dex/dex_file.h"

namespace capuchin::dex {

// A method whose code Android's verifier would reject. The rest of the app may be sound.
class InvalidCode : public BadInput {
 public:
  using BadInput::BadInput;
};

// A long or a double is named by the lower register of its pair.
using Register = std::uint32_t;

struct Instruction {
  Op op = Op::nop;
  char type = 'V';  // As in Opcode.
  char converts_to = 'V';
  std::optional<Register> result;
  // In the order of the JVM's stack: the array, then the index, then the value; the receiver first.
  // An `if` with one operand compares it with 0. A binary operation with one has `literal` too.
  Few<Register> operands;
  // A constant's bits, the width of fill-array-data's elements, or the index of a call site or a
  // method handle.
  std::int64_t literal = 0;
  // A string, a type, a method type, or the bytes of fill-array-data.
  std::string_view text;
  // For invoke-polymorphic and invoke-custom, the descriptor is that of the call.
  MemberRef member;
  // Its entry in Code::handler_lists, if it can throw and lies in a try block.
  std::optional<std::uint32_t> handlers;
  std::uint32_t address = 0;  // In 16-bit units.
  std::uint32_t line = 0;     // 0 when unknown.

  bool can_throw() const;
  bool has_receiver() const {
    return is_invoke(op) && op != Op::invoke_static && op != Op::invoke_custom;
  }
};

// An instruction as it stands in the file.
struct DecodedInstruction {
  std::uint8_t opcode = 0;
  Instruction instruction;
  std::uint32_t next_address = 0;
  Few<std::uint32_t> targets;      // The addresses that it may jump to.
  std::vector<std::int32_t> keys;  // Of a switch: one for each target.
};

// The instructions in a method's code units, without the tables that lie between them.
std::vector<DecodedInstruction> decode(const DexFile& file, ByteView units);

}  // namespace capuchin::dex
