#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <vector>

#include "dex/code/code.h"

namespace capuchin::blame {

using Method = const dex::MethodDef*;

// A method's code, with the blocks that its probes stand for.
struct Body {
  Body(Method owner, dex::Code probed_code, std::uint32_t first_probe);

  dex::BlockId entry() const { return code.layout.front(); }

  Method method;
  dex::Code code;
  std::vector<std::uint32_t> probes;                 // of each block
  std::vector<dex::Few<dex::BlockId>> predecessors;  // without those that throw
};

// One instruction.
struct Site {
  const Body* body = nullptr;
  dex::BlockId block = 0;
  std::size_t index = 0;

  const dex::Instruction& operator*() const { return body->code.blocks[block].instructions[index]; }
  const dex::Instruction* operator->() const { return &**this; }
  auto operator<=>(const Site&) const = default;
};

using Sites = std::vector<Site>;

// In the order of the file.
Sites sites_in(const Body& body, const std::function<bool(const dex::Instruction&)>& matches);

Sites returns_in(const Body& body);

// The `if` or `switch` that ends a block.
std::optional<Site> branch_of(const Body& body, dex::BlockId block);

// The instructions whose exceptions lead to a block.
Sites throwers_to(const Body& body, dex::BlockId handler);

// Where the value of a register may come from.
struct Definitions {
  Sites sites;                         // none is a move or a cast
  dex::Few<std::size_t> parameters;    // the receiver is the first
  dex::Few<std::string_view> cast_to;  // on the way
};

// Those that reach an operand of `use`, by way of the blocks that are `passable`.
Definitions definitions_of(const Site& use, std::size_t operand,
                           const std::function<bool(dex::BlockId)>& passable = {});

// The operand's value, if it is always that number.
std::optional<std::int64_t> constant_of(const Site& use, std::size_t operand);

}  // namespace capuchin::blame
