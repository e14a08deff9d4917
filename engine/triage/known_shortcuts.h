#pragma once

#include <vector>

#include "device/device.h"
#include "execute/trace.h"
#include "search/graph/routes.h"

namespace capuchin {

// AppDoctor's first slice: the last step, the step that made it possible, and so on.
std::vector<Event> fast_slice(const Trace& trace);

// Fewer steps that may end as the trace does, the fewest first: its last few, after the shortest
// route to them that any episode, or the trace itself, has found.
std::vector<std::vector<Event>> known_shortcuts(const Trace& trace, const Routes& routes);

// Follows a replay, to tell which of its steps have changed what the crash at its end depends on.
class WriteLog {
 public:
  explicit WriteLog(Device& device) : device_(device) {}

  // For each screen, just before a step is taken on it.
  void note(const Screen& screen);
  // Once the replay has ended in the crash: the steps that wrote what it reads, with the shortest
  // way from each to the next. Then the same with the steps that made a choice or got another app's
  // result, since those go through storage and through no field.
  std::vector<std::vector<Event>> shortcuts(const Trace& taken);

 private:
  Device& device_;
  Bytes marks_;
  std::vector<Screen> screens_;
  std::vector<std::vector<std::uint32_t>> first_hits_;  // in their process, by step; ascending
};

}  // namespace capuchin
