#pragma once

#include <unordered_map>
#include <vector>

#include "explore/screen_state.h"
#include "model/sequence.h"

namespace capuchin {

// A sequence as it was taken.
struct Trace {
  Sequence sequence;
  std::vector<Place> places;  // places[i] is where events[i] was given
  // How many events it had taken when the target of events[i] was first offered; for an event
  // without a target, when its state was first reached.
  std::vector<std::size_t> possible_after;

  std::size_t length() const { return places.size(); }
  void cut_to(std::size_t length) {
    sequence.events.resize(length);
    places.resize(length);
    possible_after.resize(length);
  }
};

class TraceWriter {
 public:
  explicit TraceWriter(const Sequence& start) : trace_{.sequence = start.with({})} {}

  // The event has been aimed at the screen whose state that is.
  void add(const Event& event, const ScreenState& state);

  const Trace& trace() const { return trace_; }

 private:
  Trace trace_;
  std::unordered_map<Fingerprint, std::size_t> first_seen_;
};

// The indices of the fewest of the events in [from, to), in their order, that led from the place
// at `from` to the place at `to`. Two covers are one place only if no page came between them.
std::vector<std::size_t> shortcut(const Trace& trace, std::size_t from, std::size_t to,
                                  Fingerprint Place::* detail);

// The indices in [begin, end), with a shortcut in place of all but the last `kept`. It goes by each
// permission that was granted, since no screen shows that.
std::vector<std::size_t> short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                        std::size_t kept, Fingerprint Place::* detail);

// As if only the events with these ascending indices had been given.
Trace excerpt(const Trace& trace, const std::vector<std::size_t>& indices);

// The events of `short_approach`.
std::vector<Event> with_short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                       std::size_t kept, Fingerprint Place::* detail);

}  // namespace capuchin
