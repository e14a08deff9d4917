#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "model/events/sequence.h"
#include "screen/screen_state.h"

namespace capuchin {

// A sequence as it was taken.
struct Trace {
  Sequence sequence;
  std::vector<StateHashes> hashes;  // hashes[i] is where events[i] was given
  // How many events it had taken when the target of events[i] was first offered; for an event
  // without a target, when its state was first reached.
  std::vector<std::size_t> possible_after;

  std::size_t length() const { return hashes.size(); }
  void cut_to(std::size_t length) {
    sequence.events.resize(length);
    hashes.resize(length);
    possible_after.resize(length);
  }
};

// Steps whose screens are not known, or only by their `contents`.
Trace trace_of(Sequence sequence, std::span<const Fingerprint> contents = {});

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

}  // namespace capuchin
