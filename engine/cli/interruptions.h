#pragma once

#include <mutex>

#include "base/stopwatch.h"

namespace capuchin {

// Counts Ctrl-C and SIGTERM, which from then on no longer end the program. It must be made before
// any thread is. Thread-safe.
class Interruptions {
 public:
  Interruptions();

  int count();
  bool has_sigterm();

 private:
  std::mutex mutex_;
  int count_ = 0;
  bool has_sigterm_ = false;
  Stopwatch since_last_;
};

}  // namespace capuchin
