#include "triage/replay.h"

#include <algorithm>

#include "explore/screen_state.h"
#include "model/selector.h"
#include "oracle/crash_oracle.h"

namespace capuchin {

std::optional<std::size_t> Replay::first_difference(
    std::span<const std::optional<Fingerprint>> expected) const {
  for (std::size_t step = 0; step < std::min(expected.size(), taken.places.size()); ++step) {
    if (expected[step] && expected[step] != taken.places[step].content) return step + 1;
  }
  return std::nullopt;
}

Replay replay(const Sequence& sequence, Device& device, const AppCode& code, OnMissing on_missing) {
  Replay result{.taken = {.sequence = sequence.with({})}};
  try {
    Observation seen = device.install(sequence.entry, sequence.seed);
    std::string activity;
    const auto note_toasts = [&] {
      for (const std::string& toast : seen.screen.toasts)
        result.toasts.emplace(result.taken.places.size(), toast);
    };
    note_toasts();
    for (const Event& event : sequence.events) {
      if (seen.crash) break;
      const std::optional<Event> aimed = aim(event, seen.screen);
      if (!aimed && on_missing == OnMissing::stop) break;
      if (!aimed) continue;
      result.taken.sequence.events.push_back(*aimed);
      result.taken.places.push_back(state_of(seen.screen).place);
      activity = seen.screen.activity;
      seen = device.perform(*aimed);
      note_toasts();
    }
    if (seen.crash) {
      result.limit = seen.crash->limit;
      if (result.limit.empty()) result.symptom = symptom_of(*seen.crash, code, activity);
    }
  } catch (const DeviceLost& lost) {
    result.limit = lost.what();
  }
  return result;
}

}  // namespace capuchin
