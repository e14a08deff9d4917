#include "blame/merged_classes.h"

#include <algorithm>

#include "ownership/pieces.h"

namespace capuchin::blame {
namespace {

struct Maker {
  Site site;
  std::int64_t variant;
};

// The variant is a constant in a constructor, or an argument to it.
std::vector<Maker> makers_by(const dex::FieldDef& field, Program& program) {
  std::vector<Maker> makers;
  const auto add = [&](const Site& site, std::size_t operand) {
    if (const auto number = constant_of(site, operand)) makers.push_back({site, *number});
  };
  for (const Method writer : program.writers_of(field)) {
    for (const Site& write : program.writes_in(writer, field)) {
      add(write, 1);
      for (const std::size_t parameter : definitions_of(write, 1).parameters) {
        for (const Method caller : program.callers_of(writer)) {
          for (const Site& call : program.calls_in(caller, writer)) add(call, parameter);
        }
      }
    }
  }
  return makers;
}

dex::BlockId outcome_for(const Site& branch, std::int64_t number) {
  const dex::Block& block = branch.body->code.blocks[branch.block];
  if (dex::is_if(branch->op))
    return block.successors[(number == 0) == (branch->op == dex::Op::if_eq) ? 1 : 0];
  const auto key = std::ranges::find(block.keys, number);
  return block
      .successors[key == block.keys.end() ? 0
                                          : static_cast<std::size_t>(key - block.keys.begin()) + 1];
}

bool leads_to(const dex::Code& code, dex::BlockId from, dex::BlockId goal) {
  std::vector<bool> seen(code.blocks.size());
  std::vector<dex::BlockId> open{from};
  while (!open.empty() && !seen[goal]) {
    const dex::BlockId block = open.back();
    open.pop_back();
    if (seen[block]) continue;
    seen[block] = true;
    std::ranges::copy(dex::next_blocks(code, block), std::back_inserter(open));
  }
  return seen[goal];
}

}  // namespace

bool is_merged(const dex::ClassDef& type) { return ownership::variant_field(type).has_value(); }

std::optional<Sites> makers_for(const Site& site, Program& program) {
  const Body& body = *site.body;
  const std::optional<Site> branch = branch_of(body, body.entry());
  if (!branch || site.block == body.entry() || (*branch)->operands.size() != 1) return std::nullopt;
  const std::optional<dex::MemberRef> field =
      ownership::variant_field(*program.hierarchy().app_class(body.method->ref.owner));
  const Sites tested = definitions_of(*branch, 0).sites;
  if (!field || tested.size() != 1 || tested.front()->member != *field) return std::nullopt;
  const std::vector<Maker> makers = makers_by(*program.field_of(*field), program);
  if (makers.empty()) return std::nullopt;
  Sites found;
  for (const Maker& maker : makers) {
    if (leads_to(body.code, outcome_for(*branch, maker.variant), site.block))
      found.push_back(maker.site);
  }
  return found;
}

}  // namespace capuchin::blame
