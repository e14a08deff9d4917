#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <set>

#include "explore/trace.h"

namespace capuchin {

// The open dialogs and changed forms that walks have come to, and that nobody has disturbed yet.
// Thread-safe.
class Stakes {
 public:
  struct Stake {
    Fingerprint key = 0;
    Trace way;
    bool was_missed = false;  // by a shortcut of that way
  };

  // `way` has led to a screen with these. Of two ways to one, the shorter stays.
  void note(const std::set<Fingerprint>& keys, const Trace& way);
  // They are not given out, or no longer.
  void settle(const std::set<Fingerprint>& keys);

  // The oldest whose way begins like `start`.
  std::optional<Stake> take(const Sequence& start);
  // It was not reached. It gets one more turn, after the others.
  void put_back(Stake stake);

 private:
  std::mutex mutex_;
  std::set<Fingerprint> known_;
  std::deque<Stake> waiting_;
};

}  // namespace capuchin
