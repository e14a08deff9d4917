#include "ownership/pieces.h"

#include <algorithm>
#include <map>

#include "dex/access.h"

namespace capuchin::ownership {
namespace {

using dex::Op;

// R8 moves what all cases start with in front of the switch.
std::optional<std::size_t> find_dispatch(const dex::ClassDef& owner, Instructions code) {
  const auto branch =
      std::ranges::find_if(code, [](const auto& each) { return !each.targets.empty(); });
  if (branch == code.end() || !dex::is_switch(branch->instruction.op)) return std::nullopt;
  const auto index = static_cast<std::size_t>(branch - code.begin());
  const dex::Instruction* read =
      Sources(code).of(index, branch->instruction.operands.front()).instruction;
  if (read == nullptr || read->op != Op::instance_get || read->member != variant_field(owner))
    return std::nullopt;
  return index;
}

// Each case lies in one stretch, up to where the next begins.
void cut_at_cases(Instructions code, std::size_t dispatch, Pieces& pieces) {
  std::map<std::size_t, std::vector<Variant>> by_start{{dispatch + 1, {last_variant}}};
  for (std::size_t i = 0; i < code[dispatch].keys.size(); ++i)
    by_start[index_at(code, code[dispatch].targets[i])].push_back(code[dispatch].keys[i]);
  auto next = by_start.begin();
  for (std::size_t index = 0; index < code.size(); ++index) {
    if (next != by_start.end() && next->first == index) pieces.variants.push_back((next++)->second);
    pieces.of_instruction[index] = static_cast<std::uint32_t>(pieces.variants.size() - 1);
  }
}

void cut_after_stores(Instructions code, Pieces& pieces) {
  for (std::size_t index = 0; index < code.size(); ++index) {
    pieces.of_instruction[index] = static_cast<std::uint32_t>(pieces.variants.size() - 1);
    if (code[index].instruction.op == Op::static_put && index + 2 < code.size())
      pieces.variants.emplace_back();
  }
}

}  // namespace

// It is the first of the class's fields, and a compiler's own fields of that type come after it.
std::optional<dex::MemberRef> variant_field(const dex::ClassDef& owner) {
  constexpr std::uint32_t relevant = dex::access::is_static | dex::access::is_synthetic;
  const auto found = std::ranges::find_if(owner.fields, [](const dex::FieldDef& field) {
    return (field.access & relevant) == dex::access::is_synthetic &&
           (field.ref.descriptor == "I" || field.ref.descriptor == "B");
  });
  if (found == owner.fields.end()) return std::nullopt;
  return found->ref;
}

Pieces pieces_of(const dex::ClassDef& owner, const dex::MethodDef& method, Instructions code) {
  Pieces pieces{.of_instruction = std::vector<std::uint32_t>(code.size())};
  if (method.ref.name == "<clinit>") {
    cut_after_stores(code, pieces);
  } else if (const auto dispatch = find_dispatch(owner, code)) {
    cut_at_cases(code, *dispatch, pieces);
  }
  return pieces;
}

}  // namespace capuchin::ownership
