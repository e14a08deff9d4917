#include "translate/passes/edges.h"

#include <algorithm>

namespace capuchin::translate {

dex::Few<dex::BlockId> outcomes_of(const dex::Block& block) {
  dex::Few<dex::BlockId> outcomes = block.successors;
  std::ranges::sort(outcomes);
  outcomes.erase(std::unique(outcomes.begin(), outcomes.end()), outcomes.end());
  return outcomes;
}

void separate_outcomes(dex::Code& code) {
  if (code.blocks.size() == 1) return;
  std::vector<int> ways_in(code.blocks.size());
  ++ways_in[code.layout.front()];
  for (const dex::Block& block : code.blocks) {
    for (const dex::BlockId next : outcomes_of(block)) ++ways_in[next];
  }

  std::vector<dex::BlockId> layout;
  for (const dex::BlockId id : code.layout) {
    layout.push_back(id);
    dex::Few<dex::BlockId> outcomes = outcomes_of(code.blocks[id]);
    if (outcomes.size() < 2) continue;
    // The one that falls through comes last, and so still does.
    std::iter_swap(std::ranges::find(outcomes, code.blocks[id].successors[0]), outcomes.end() - 1);
    for (const dex::BlockId next : outcomes) {
      if (ways_in[next] == 1) continue;
      layout.push_back(code.add_block({.successors = {next}}));
      std::ranges::replace(code.blocks[id].successors, next, layout.back());
    }
  }
  code.layout = std::move(layout);
}

}  // namespace capuchin::translate
