#include "translate/passes/allocations.h"

#include <algorithm>
#include <array>
#include <optional>

namespace capuchin::translate {
namespace {

using dex::Instruction;
using dex::Op;

constexpr std::string_view runtime = "Lcapuchin/jvm/AppHeap;";
constexpr dex::MemberRef before_object{runtime, "beforeObject", "()V"};
constexpr dex::MemberRef before_array{runtime, "beforeArray", "(II)V"};

struct NewArray {
  dex::Register length = 0;
  char element = 'B';
};

int bytes_of(char element) {
  if (element == 'B' || element == 'Z') return 1;
  if (element == 'C' || element == 'S') return 2;
  return element == 'J' || element == 'D' ? 8 : 4;
}

std::optional<NewArray> array_made_by(const Instruction& instruction) {
  if (instruction.op == Op::new_array && instruction.text.size() > 1) {
    return NewArray{instruction.operands[0], instruction.text[1]};
  }
  if (instruction.op != Op::invoke_static) return std::nullopt;
  const dex::MemberRef& method = instruction.member;
  const std::size_t operands = instruction.operands.size();
  if (method.owner == "Ljava/util/Arrays;" && method.name == "copyOf" && operands > 1) {
    return NewArray{instruction.operands[1], method.descriptor[2]};
  }
  if (method.owner == "Ljava/nio/ByteBuffer;" && method.name.starts_with("allocate") &&
      operands == 1) {
    return NewArray{instruction.operands[0]};
  }
  return std::nullopt;
}

// The platform's collections, texts and streams grow in code that has no checks.
bool grows_heap(const Instruction& instruction) {
  constexpr auto verbs = std::to_array<std::string_view>(
      {"add", "append", "concat", "insert", "offer", "push", "put", "write"});
  const auto starts_name = [&](std::string_view verb) {
    return instruction.member.name.starts_with(verb);
  };
  return instruction.op == Op::new_instance ||
         (instruction.has_receiver() && std::ranges::any_of(verbs, starts_name));
}

Instruction call_before(const Instruction& instruction, const dex::MemberRef& method) {
  return {.op = Op::invoke_static,
          .member = method,
          .handlers = instruction.handlers,
          .address = instruction.address,
          .line = instruction.line};
}

}  // namespace

void add_allocation_checks(dex::Code& code) {
  std::optional<dex::Register> element_bytes;
  for (dex::Block& block : code.blocks) {
    std::vector<Instruction>& all = block.instructions;
    // Small objects need only one check in a block.
    bool is_checked = false;
    for (auto each = all.begin(); each != all.end(); ++each) {
      if (const std::optional<NewArray> array = array_made_by(*each)) {
        if (!element_bytes) element_bytes = code.new_register();
        Instruction call = call_before(*each, before_array);
        call.operands = {array->length, *element_bytes};
        const Instruction size{.op = Op::constant,
                               .type = 'I',
                               .result = element_bytes,
                               .literal = bytes_of(array->element),
                               .address = each->address,
                               .line = each->line};
        each = all.insert(each, {size, call}) + 2;
      } else if (!is_checked && grows_heap(*each)) {
        each = all.insert(each, call_before(*each, before_object)) + 1;
        is_checked = true;
      }
    }
  }
}

}  // namespace capuchin::translate
