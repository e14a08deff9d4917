#include "blame/body.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace capuchin::blame {

Body::Body(Method owner, dex::Code probed_code, std::uint32_t first_probe)
    : method(owner),
      code(std::move(probed_code)),
      probes(code.blocks.size()),
      predecessors(code.blocks.size()) {
  for (const dex::BlockId id : code.layout) {
    probes[id] = first_probe++;
    for (const dex::BlockId next : code.blocks[id].successors) {
      if (predecessors[next].empty() || predecessors[next].back() != id)
        predecessors[next].push_back(id);
    }
  }
}

Sites sites_in(const Body& body, const std::function<bool(const dex::Instruction&)>& matches) {
  Sites found;
  for (const dex::BlockId id : body.code.layout) {
    for (Site site{&body, id, 0}; site.index < body.code.blocks[id].instructions.size();
         ++site.index) {
      if (matches(*site)) found.push_back(site);
    }
  }
  return found;
}

Sites returns_in(const Body& body) {
  return sites_in(body,
                  [](const dex::Instruction& each) { return each.op == dex::Op::return_from; });
}

std::optional<Site> branch_of(const Body& body, dex::BlockId block) {
  const dex::Block& whole = body.code.blocks[block];
  if (whole.successors.size() < 2) return std::nullopt;
  return Site{&body, block, whole.instructions.size() - 1};
}

Sites throwers_to(const Body& body, dex::BlockId handler) {
  if (!body.code.blocks[handler].is_handler()) return {};
  return sites_in(body, [&](const dex::Instruction& each) {
    return std::ranges::count(body.code.handlers_of(each), handler, &dex::Handler::block) > 0;
  });
}

Definitions definitions_of(const Site& use, std::size_t operand,
                           const std::function<bool(dex::BlockId)>& passable) {
  const Body& body = *use.body;
  Definitions found;
  // Each is a register, just before an instruction or at the end of a block.
  using Point = std::tuple<dex::BlockId, std::size_t, dex::Register>;
  std::vector<Point> open;
  std::set<Point> seen;
  const auto go_to = [&](dex::BlockId block, std::size_t end, dex::Register which) {
    if ((!passable || passable(block)) && seen.emplace(block, end, which).second)
      open.emplace_back(block, end, which);
  };
  const auto leave_block = [&](dex::BlockId block, dex::Register which) {
    for (const dex::BlockId before : body.predecessors[block])
      go_to(before, body.code.blocks[before].instructions.size(), which);
    for (const Site& thrower : throwers_to(body, block)) go_to(thrower.block, thrower.index, which);
    for (std::size_t i = 0; block == body.entry() && i < body.code.parameters.size(); ++i) {
      if (body.code.parameters[i].where == which) found.parameters.push_back(i);
    }
  };
  go_to(use.block, use.index, use->operands.at(operand));
  while (!open.empty()) {
    auto [block, end, which] = open.back();
    open.pop_back();
    while (end > 0 && body.code.blocks[block].instructions[end - 1].result != which) --end;
    if (end == 0) {
      leave_block(block, which);
      continue;
    }
    const Site site{&body, block, end - 1};
    if (site->op == dex::Op::check_cast) found.cast_to.push_back(site->text);
    if (site->op == dex::Op::move || site->op == dex::Op::check_cast) {
      go_to(block, site.index, site->operands.front());
    } else if (std::ranges::count(found.sites, site) == 0) {
      found.sites.push_back(site);
    }
  }
  return found;
}

std::optional<std::int64_t> constant_of(const Site& use, std::size_t operand) {
  const Definitions definitions = definitions_of(use, operand);
  if (!definitions.parameters.empty() || definitions.sites.size() != 1 ||
      definitions.sites.front()->op != dex::Op::constant)
    return std::nullopt;
  return definitions.sites.front()->literal;
}

}  // namespace capuchin::blame
