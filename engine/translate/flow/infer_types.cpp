#include <algorithm>

#include "dex/descriptor.h"
#include "translate/flow/typed_code.h"

namespace capuchin::translate {
namespace {

using dex::Instruction;
using dex::InvalidCode;
using dex::Op;

// What is known of a register at one point.
struct Fact {
  KindSet kinds;
  // Arrays of primitives, at any depth, are followed: aget and aput do not name their type.
  std::uint8_t dimensions = 0;
  char primitive = 0;
  bool is_constant = false;
  std::int64_t bits = 0;

  bool is_null() const { return is_constant && kinds.has(Kind::reference); }
  bool operator==(const Fact&) const = default;
};

using Facts = absl::InlinedVector<Fact, 12>;

Fact fact_of_type(std::string_view type) {
  Fact fact{.kinds = kind_of(type.front())};
  if (type.front() == '[' && type.back() != ';') {
    fact.dimensions = static_cast<std::uint8_t>(type.size() - 1);
    fact.primitive = type.back();
  }
  return fact;
}

Fact fact_of_constant(char type, std::int64_t bits) {
  KindSet kinds = KindSet(Kind::int64) | Kind::float64;
  if (type != 'J') {
    kinds = KindSet(Kind::int32) | Kind::float32;
    if (bits == 0) kinds |= Kind::reference;
  }
  return {.kinds = kinds, .is_constant = true, .bits = bits};
}

Fact merge(const Fact& a, const Fact& b) {
  if (a == b) return a;
  Fact merged{.kinds = a.kinds & b.kinds};
  const Fact& array = a.is_null() ? b : a;
  const Fact& other = a.is_null() ? a : b;
  if (other.is_null() || (a.dimensions == b.dimensions && a.primitive == b.primitive)) {
    merged.dimensions = array.dimensions;
    merged.primitive = array.primitive;
  }
  return merged;
}

Fact fact_of_element(char type, const Fact& array) {
  // Reading from null never ends, so any value will do.
  if (array.is_null()) return fact_of_constant(type, 0);
  if (type != 'L') return array.dimensions == 1 ? Fact{.kinds = kind_of(array.primitive)} : Fact{};
  if (array.dimensions < 2) return {.kinds = Kind::reference};
  Fact element = array;
  --element.dimensions;
  return element;
}

Fact fact_of_result(const Instruction& instruction, const Facts& facts) {
  switch (instruction.op) {
    case Op::move:
      return facts[instruction.operands[0]];
    case Op::constant:
      return fact_of_constant(instruction.type, instruction.literal);
    case Op::move_exception:
    case Op::const_string:
    case Op::const_class:
    case Op::const_method_handle:
    case Op::const_method_type:
    case Op::new_instance:
      return {.kinds = Kind::reference};
    case Op::check_cast:
    case Op::new_array:
    case Op::filled_new_array:
      return fact_of_type(instruction.text);
    case Op::instance_of:
    case Op::array_length:
    case Op::compare_less:
    case Op::compare_greater:
      return {.kinds = Kind::int32};
    case Op::array_get:
      return fact_of_element(instruction.type, facts[instruction.operands[0]]);
    case Op::instance_get:
    case Op::static_get:
      return fact_of_type(instruction.member.descriptor);
    case Op::convert:
      return {.kinds = kind_of(instruction.converts_to)};
    default:
      return dex::is_invoke(instruction.op)
                 ? fact_of_type(dex::result_type(instruction.member.descriptor))
                 : Fact{.kinds = kind_of(instruction.type)};
  }
}

// The facts on entry to each block.
class Solver {
 public:
  explicit Solver(const dex::Code& code)
      : code_(code),
        entries_(code.blocks.size()),
        position_(code.blocks.size()),
        changed_(code.layout.size()) {
    for (std::size_t i = 0; i < code.layout.size(); ++i) position_[code.layout[i]] = i;
  }

  std::vector<std::optional<Facts>> solve() && {
    Facts facts(code_.register_count);
    for (const auto& [where, type] : code_.parameters) facts[where] = fact_of_type(type);
    flow_into(code_.layout.front(), facts);
    while (first_changed_ < changed_.size()) {
      const std::size_t position = first_changed_++;
      if (!changed_[position]) continue;
      changed_[position] = false;
      const dex::BlockId id = code_.layout[position];
      if (code_.blocks[id].successors.empty() && code_.handler_lists.empty()) continue;
      facts = *entries_[id];
      for (const Instruction& instruction : code_.blocks[id].instructions) {
        for (const dex::Handler& handler : code_.handlers_of(instruction)) {
          flow_into(handler.block, facts);
        }
        if (instruction.result) facts[*instruction.result] = fact_of_result(instruction, facts);
      }
      for (const dex::BlockId next : code_.blocks[id].successors) flow_into(next, facts);
    }
    return std::move(entries_);
  }

 private:
  void flow_into(dex::BlockId block, const Facts& facts) {
    std::optional<Facts>& entry = entries_[block];
    if (!entry) {
      entry = facts;
      mark_changed(block);
      return;
    }
    bool changed = false;
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const Fact merged = merge((*entry)[i], facts[i]);
      changed |= merged != (*entry)[i];
      (*entry)[i] = merged;
    }
    if (changed) mark_changed(block);
  }

  void mark_changed(dex::BlockId block) {
    changed_[position_[block]] = true;
    first_changed_ = std::min(first_changed_, position_[block]);
  }

  const dex::Code& code_;
  std::vector<std::optional<Facts>> entries_;
  dex::Few<std::size_t> position_;
  absl::InlinedVector<bool, 64> changed_;  // By position in the layout.
  std::size_t first_changed_ = 0;
};

char element_of(const Instruction& instruction, const Fact& array) {
  if (array.is_null()) return 0;
  if (instruction.type == 'L') return 'L';
  if (array.dimensions != 1) throw InvalidCode("an array of primitives is expected");
  return array.primitive;
}

// An operand that can be read as several kinds is read as the first of them.
Kind any_kind(KindSet kinds) { return kinds.empty() ? Kind::int32 : kinds.first(); }

Kind operand_kind(const TypedInstruction& typed, std::size_t index, const Facts& facts) {
  const Instruction& instruction = *typed.instruction;
  const KindSet held = facts[instruction.operands[index]].kinds;
  switch (instruction.op) {
    case Op::move:
      return any_kind(held);
    case Op::if_eq:
    case Op::if_ne:
      return any_kind(facts[instruction.operands.front()].kinds &
                      facts[instruction.operands.back()].kinds &
                      (KindSet(Kind::int32) | Kind::reference));
    case Op::monitor_enter:
    case Op::monitor_exit:
    case Op::check_cast:
    case Op::instance_of:
    case Op::array_length:
    case Op::fill_array_data:
    case Op::throw_exception:
    case Op::instance_get:
      return Kind::reference;
    case Op::filled_new_array:
      return kind_of(instruction.text.at(1));
    case Op::array_get:
    case Op::array_put:
      if (index < 2) return index == 0 ? Kind::reference : Kind::int32;
      return typed.element == 0 ? any_kind(held) : kind_of(typed.element);
    case Op::instance_put:
      return index == 0 ? Kind::reference : kind_of(instruction.member.descriptor.front());
    case Op::static_put:
      return kind_of(instruction.member.descriptor.front());
    default:
      return dex::is_shift(instruction.op) && index == 1 ? Kind::int32 : kind_of(instruction.type);
  }
}

void check_named_type(const Instruction& instruction) {
  const Op op = instruction.op;
  const bool needs_array = op == Op::new_array || op == Op::filled_new_array;
  const bool needs_class = op == Op::check_cast || op == Op::instance_of || op == Op::new_instance;
  if ((needs_array && instruction.text.front() != '[') ||
      (needs_class && instruction.text.size() == 1)) {
    throw InvalidCode("an instruction names the wrong sort of type");
  }
}

void find_uses(const dex::Code& code, TypedInstruction& typed, const Facts& facts) {
  const Instruction& instruction = *typed.instruction;
  const Op op = instruction.op;
  check_named_type(instruction);
  const auto use_next = [&](Kind kind) {
    const dex::Register where = instruction.operands[typed.uses.size()];
    const Fact& fact = facts[where];
    if (!fact.kinds.has(kind)) {
      throw InvalidCode(
          fmt::format("v{} holds the wrong type at {:#x}", where, instruction.address));
    }
    typed.uses.push_back({where, kind, fact.is_constant ? std::optional(fact.bits) : std::nullopt});
  };

  if (op == Op::array_get || op == Op::array_put || op == Op::fill_array_data) {
    typed.element = element_of(instruction, facts[instruction.operands[0]]);
  }
  if (dex::is_invoke(op)) {
    if (instruction.has_receiver()) use_next(Kind::reference);
    for (const std::string_view type : dex::Prototype(instruction.member.descriptor).parameters) {
      use_next(kind_of(type.front()));
    }
  } else if (op == Op::return_from) {
    if (instruction.operands.empty() != (code.result_type == "V")) {
      throw InvalidCode("a return does not fit the method");
    }
    if (!instruction.operands.empty()) use_next(kind_of(code.result_type.front()));
  } else if (op == Op::move && facts[instruction.operands[0]].kinds.empty()) {
    // Android lets code copy a register that holds nothing, as long as nothing reads the copy.
    typed.uses.push_back({.where = instruction.operands[0]});
  } else {
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      use_next(operand_kind(typed, i, facts));
    }
  }
}

}  // namespace

TypedCode infer_types(const dex::Code& code) {
  constexpr std::size_t most_facts = std::size_t{1} << 26;
  if (code.blocks.size() * code.register_count > most_facts) {
    throw InvalidCode("it has too many registers and blocks");
  }
  std::vector<std::optional<Facts>> entries = Solver(code).solve();
  TypedCode typed(code.blocks.size());
  for (const dex::BlockId id : code.layout) {
    Facts& facts = entries[id].value();
    typed[id].instructions.reserve(code.blocks[id].instructions.size());
    for (const Instruction& instruction : code.blocks[id].instructions) {
      TypedInstruction& added = typed[id].instructions.emplace_back();
      added.instruction = &instruction;
      find_uses(code, added, facts);
      if (!instruction.result) continue;
      const Fact result = fact_of_result(instruction, facts);
      facts[*instruction.result] = result;
      added.result_kinds = result.kinds;
      if (result.is_constant) added.constant_result = result.bits;
    }
  }
  return typed;
}

}  // namespace capuchin::translate
