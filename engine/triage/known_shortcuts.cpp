#include "triage/known_shortcuts.h"

#include <algorithm>
#include <span>

#include "oracles/oracle.h"
#include "oracles/views/choices.h"
#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

using Events = std::vector<Event>;

// A choice in a dialog, or in another app, counts only with the step that closes it.
constexpr std::size_t max_steps_to_close = 3;

void add_if_shorter(std::vector<Events>& all, Events events, std::size_t than) {
  if (events.size() < than && std::ranges::count(all, events) == 0)
    all.push_back(std::move(events));
}

}  // namespace

Events fast_slice(const Trace& trace) {
  Events slice;
  for (std::size_t count = trace.length(); count > 0; count = trace.possible_after[count - 1]) {
    slice.insert(slice.begin(), trace.sequence.events[count - 1]);
  }
  return slice;
}

std::vector<Events> known_shortcuts(const Trace& trace, const Routes& routes) {
  const Events& events = trace.sequence.events;
  const std::size_t end = trace.length();
  const std::size_t least_kept = std::max<std::size_t>(1, end - inserted_range_in(events).position);
  std::vector<Events> all;
  if (!trace.sequence.has_insertion()) add_if_shorter(all, fast_slice(trace), end);
  for (const std::size_t more : {0U, 1U, 3U, 7U}) {
    const std::size_t kept = least_kept + more;
    if (kept >= end) break;
    if (std::optional<Events> route = routes.shortest(trace, 0, end - kept)) {
      std::ranges::copy(std::span(events).last(kept), std::back_inserter(*route));
      add_if_shorter(all, std::move(*route), end);
    }
    for (const auto detail : {&StateHashes::layout, &StateHashes::state})
      add_if_shorter(all, with_short_approach(trace, 0, end, kept, detail), end);
  }
  std::ranges::stable_sort(all, {}, [](const Events& each) { return each.size(); });
  return all;
}

void WriteLog::note(const Screen& screen) {
  const ByteView now = device_.probes();
  if (!screens_.empty()) {
    std::vector<std::uint32_t>& hits = first_hits_.emplace_back();
    for (std::uint32_t probe = 0; probe < now.size(); ++probe) {
      if (now[probe] != marks_[probe]) hits.push_back(probe);
    }
  }
  marks_.assign(now.begin(), now.end());
  screens_.push_back(screen);
}

std::vector<Events> WriteLog::shortcuts(const Trace& taken) {
  const std::vector<std::uint32_t> writers = device_.writers_for_the_crash();
  const auto is_a_writer = [&](std::uint32_t probe) {
    return std::ranges::binary_search(writers, probe);
  };
  const std::size_t end = taken.length();
  std::vector<Events> all;
  for (const bool with_choices : {false, true}) {
    std::vector<std::size_t> pinned;
    for (std::size_t step = 0; step < first_hits_.size(); ++step) {
      const Events& events = taken.sequence.events;
      const bool gets_a_result = step + 1 < end && events[step + 1].kind == EventKind::accept;
      const bool chooses =
          with_choices && (gets_a_result || is_a_choice(events[step], screens_[step]));
      if (!chooses && std::ranges::none_of(first_hits_[step], is_a_writer)) continue;
      pinned.push_back(step);
      for (std::size_t next = step + 1;
           chooses && next < std::min(end, step + 1 + max_steps_to_close) &&
           taken.hashes[next].screen_kind == ScreenKind::cover;
           ++next)
        pinned.push_back(next);
    }
    // Anything longer is hardly cheaper to go on from than the trace itself.
    if (!pinned.empty())
      add_if_shorter(all,
                     excerpt(taken, short_approach(taken, 0, end, 2, &StateHashes::layout, pinned))
                         .sequence.events,
                     end * 2 / 3);
  }
  return all;
}

}  // namespace capuchin
