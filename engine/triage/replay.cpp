#include "triage/replay.h"

#include <algorithm>

#include "explore/screen_state.h"
#include "model/faithful.h"
#include "model/porting.h"
#include "model/selector.h"
#include "oracle/crash_oracle.h"

namespace capuchin {
namespace {

constexpr int seconds_for_a_target = 5;

}  // namespace

std::optional<std::size_t> Replay::first_difference(
    std::span<const std::optional<Fingerprint>> expected) const {
  for (std::size_t step = 0; step < std::min(expected.size(), taken.places.size()); ++step) {
    if (expected[step] && expected[step] != taken.places[step].content) return step + 1;
  }
  return std::nullopt;
}

Replay replay(const Sequence& sequence, Device& device, const AppCode& code, OnMissing on_missing,
              const Onlooker& onlooker) {
  Replay result;
  TraceWriter writer(sequence);
  try {
    Observation seen = device.install(sequence);
    // Only an exit at the last step is the replay's symptom.
    std::optional<Crash> exit = take_exit(seen.crash);
    const auto note_toasts = [&] {
      for (const std::string& toast : seen.screen.toasts)
        result.toasts.emplace(writer.trace().length(), toast);
    };
    // Returns whether all its parts could be given.
    const auto give = [&](const Event& event) {
      for (int given = 0; const auto part = next_part(event, seen.screen, given); ++given) {
        const std::optional<Event> aimed =
            seen.crash ? std::nullopt : aim(with_target(*part, seen.screen), seen.screen);
        if (!aimed || !device.permits(*aimed)) return false;
        if (onlooker) onlooker(seen.screen);
        writer.add(*aimed, state_of(seen.screen));
        result.activities.push_back(seen.screen.activity);
        seen = device.perform(*aimed);
        exit = take_exit(seen.crash);
        note_toasts();
        result.made_up = result.made_up || seen.call == CallResult::made_up;
        if (seen.call == CallResult::declined) return false;
      }
      return seen.barred.empty();
    };
    // The device that a step was moved to may be slower than the one that it was taken on.
    const auto await_target = [&](const Event& event) {
      if (!event.target || event.target->class_name != any_class) return;
      for (int waited = 0; waited < seconds_for_a_target && !aim(event, seen.screen); ++waited)
        give(Event::wait(1000));
    };
    note_toasts();
    for (const Event& event : sequence.events) {
      await_target(event);
      if (seen.crash || (!give(event) && on_missing == OnMissing::stop)) break;
      ++result.steps_done;
    }
    if (exit && result.steps_done == sequence.events.size()) seen.crash = std::move(exit);
    result.end = std::move(seen.screen);
    if (seen.crash && seen.barred.empty()) {
      const std::string activity = result.activities.empty() ? "" : result.activities.back();
      result.limit = seen.crash->limit;
      if (result.limit.empty()) result.symptom = symptom_of(*seen.crash, code, activity);
    }
  } catch (const DeviceLost& lost) {
    result.limit = lost.what();
  }
  result.taken = writer.trace();
  return result;
}

}  // namespace capuchin
