#include "execute/trace.h"

#include <algorithm>

namespace capuchin {

Trace trace_of(Sequence sequence, std::span<const Fingerprint> contents) {
  Trace trace{.sequence = std::move(sequence)};
  for (std::size_t step = 0; step < trace.sequence.events.size(); ++step) {
    const Fingerprint content = step < contents.size() ? contents[step] : step;
    trace.possible_after.push_back(step);
    trace.hashes.push_back({content, content, content, content});
  }
  return trace;
}

void TraceWriter::add(const Event& event, const ScreenState& state) {
  const std::size_t now = trace_.length();
  std::size_t since = first_seen_.try_emplace(state.hashes.state, now).first->second;
  for (const Action& action : state.actions) {
    if (!action.node) continue;
    const std::size_t offered = first_seen_.try_emplace(action.key, now).first->second;
    if (event.target && action.node == event.spot.node) since = std::min(since, offered);
  }
  trace_.sequence.events.push_back(event);
  trace_.hashes.push_back(state.hashes);
  trace_.possible_after.push_back(since);
}

}  // namespace capuchin
