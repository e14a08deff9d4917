#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dex/code/code.h"
#include "translate/flow/kind.h"

namespace capuchin::translate {

// Dex registers have no types, but the JVM's opcodes do. So each register becomes up to five local
// variables, one for each kind. A constant is written to those of them that are read later.

struct Use {
  dex::Register where = 0;
  Kind kind = Kind::int32;
  std::optional<std::int64_t> constant;  // Its bits, when they are the same on every path.
};

struct TypedInstruction {
  const dex::Instruction* instruction = nullptr;
  dex::Few<Use> uses;  // One for each operand.
  // For an instruction on an array, the first letter of its elements' type; 0 if it is always null.
  char element = 0;
  KindSet result_kinds;  // Those that the result can be read as.
  std::optional<std::int64_t> constant_result;

  // These are found by `find_liveness`.
  KindSet needed_kinds;  // Those that the result is read as.
  bool result_stays_on_stack = false;
  bool first_use_is_on_stack = false;
};

// By register.
using Live = absl::InlinedVector<KindSet, 32>;

struct TypedBlock {
  std::vector<TypedInstruction> instructions;
  Live live_on_entry;  // Found by `find_liveness`.
};

// By block. It points into the code, which must stay as it is.
using TypedCode = std::vector<TypedBlock>;

// Throws InvalidCode if a register is read as something that it does not hold.
TypedCode infer_types(const dex::Code& code);

// Finds which values are read, and which of those can go straight to the next instruction.
void find_liveness(const dex::Code& code, TypedCode& typed);

}  // namespace capuchin::translate
