#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "execute/trace.h"

namespace capuchin {

// The steps of a user that have led from one state of the screen to another, in any episode. A
// screen does not show all of an app's state, so a route is only worth a try. Thread-safe.
class Routes {
 public:
  // The trace's last step has led to a screen with those hashes.
  void add(const Trace& trace, const StateHashes& to);
  // The fewest steps from the screen on which the trace took one step to that of another.
  std::optional<std::vector<Event>> shortest(const Trace& trace, std::size_t from_step,
                                             std::size_t to_step) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::pair<Fingerprint, Fingerprint>, Event> edges_;  // from, and to
};

}  // namespace capuchin
