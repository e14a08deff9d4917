#pragma once

#include "execute/trace.h"
#include "formats/fields.h"

namespace capuchin {

// Each of its lists is stored flat: the hashes are four for each step.
void fields(auto& list, Trace& trace) {
  std::vector<Fingerprint> hashes;
  std::vector<ScreenKind> kinds;  // the first files have none, which means pages
  for (const StateHashes& step : trace.hashes) {
    hashes.insert(hashes.end(), {step.state, step.layout, step.detail, step.content});
    kinds.push_back(step.screen_kind);
  }
  list(1, trace.sequence);
  list(2, hashes, field::hash);
  list(3, trace.possible_after);
  list(4, kinds, field::up_to(ScreenKind::request));
  if (!list.reads) return;
  const std::size_t steps = trace.sequence.events.size();
  require_sound(hashes.size() == 4 * steps && trace.possible_after.size() == steps, "sequence");
  kinds.resize(steps);
  trace.hashes.resize(steps);
  for (std::size_t step = 0; step < steps; ++step) {
    require_sound(trace.possible_after[step] <= step, "sequence");
    const Fingerprint* const four = &hashes[4 * step];
    trace.hashes[step] = {four[0], four[1], four[2], four[3], kinds[step]};
  }
}

}  // namespace capuchin
