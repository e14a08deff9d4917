#include "translate/passes/comparisons.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

using dex::Instruction;
using dex::MemberRef;
using dex::Op;

constexpr std::string_view runtime = "Lcapuchin/jvm/Comparisons;";
constexpr MemberRef objects{runtime, "objects", "(Ljava/lang/Object;Ljava/lang/Object;)V"};
constexpr MemberRef ints{runtime, "ints", "(II)V"};
constexpr MemberRef longs{runtime, "longs", "(JJ)V"};
constexpr MemberRef floats{runtime, "floats", "(FF)V"};
constexpr MemberRef doubles{runtime, "doubles", "(DD)V"};

bool compares_texts(const Instruction& call) {
  const MemberRef& method = call.member;
  if (call.op == Op::invoke_static) {
    // Objects.equals, TextUtils.equals and Kotlin's areEqual, by whatever name.
    return method.descriptor == "(Ljava/lang/Object;Ljava/lang/Object;)Z" ||
           method.descriptor == "(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Z";
  }
  constexpr auto names = std::to_array<std::string_view>(
      {"equals", "equalsIgnoreCase", "contentEquals", "compareTo", "compareToIgnoreCase",
       "startsWith", "endsWith", "contains"});
  return call.op == Op::invoke_virtual &&
         (method.owner == "Ljava/lang/String;" || method.owner == dex::object_type) &&
         method.descriptor.starts_with("(L") && std::ranges::count(names, method.name) > 0;
}

// `==` may be comparing references. It is not if the block has just put an int into an operand.
bool has_int_operand(const Instruction& test, std::span<const Instruction> before) {
  return std::ranges::any_of(test.operands, [&](dex::Register operand) {
    const auto source = std::find_if(before.rbegin(), before.rend(), [&](const Instruction& each) {
      return each.result == operand;
    });
    if (source == before.rend()) return false;
    if (source->op == Op::constant) return source->literal != 0;
    return source->member.descriptor == "I" || source->member.descriptor.ends_with(")I");
  });
}

std::optional<MemberRef> probe_for(const Instruction& instruction,
                                   std::span<const Instruction> before) {
  if (instruction.operands.size() != 2) return std::nullopt;
  const Op op = instruction.op;
  if (op == Op::compare_less || op == Op::compare_greater) {
    if (instruction.type == 'J') return longs;
    return instruction.type == 'F' ? floats : doubles;
  }
  if (op == Op::if_eq || op == Op::if_ne) {
    return has_int_operand(instruction, before) ? std::optional(ints) : std::nullopt;
  }
  if (dex::is_if(op)) return ints;
  return compares_texts(instruction) ? std::optional(objects) : std::nullopt;
}

}  // namespace

void add_comparison_probes(dex::Code& code) {
  for (dex::Block& block : code.blocks) {
    std::vector<Instruction>& all = block.instructions;
    for (auto each = all.begin(); each != all.end(); ++each) {
      const std::optional<MemberRef> probe = probe_for(*each, {all.begin(), each});
      if (!probe) continue;
      Instruction call{.op = Op::invoke_static,
                       .operands = each->operands,
                       .member = *probe,
                       .address = each->address,
                       .line = each->line};
      each = all.insert(each, std::move(call)) + 1;
    }
  }
}

}  // namespace capuchin::translate
