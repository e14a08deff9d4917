#pragma once

#include <map>

#include "blame/execution.h"

namespace capuchin::blame {

// A client of a missing part may meet its gap on a thread of its own, in the `handleMessage` of a
// Handler. The app's call is then on no gap's stack: it has only sent a message. A listener waits
// for that work if it goes into the message, or into something that does, such as a Task.
class Listeners {
 public:
  // `execution` must outlive it.
  explicit Listeners(Execution& execution);

  // The gap for whose work the listener waits, if `site` is in one of its callbacks.
  const Gap* gap_behind(const Site& site);
  // The same if the operand is what such a callback was given.
  const Gap* gap_behind_argument(const Site& use, std::size_t operand);

 private:
  Execution& execution_;
  Program& program_;
  std::map<std::string, const Gap*, std::less<>> handlers_;  // by the class with `handleMessage`
  std::map<std::pair<const Body*, dex::BlockId>, const Gap*> known_;
};

}  // namespace capuchin::blame
