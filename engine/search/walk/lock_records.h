#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_map>

#include "base/fingerprint.h"

namespace capuchin {

// What has come of entering passwords on each lock screen. Thread-safe.
class LockRecords {
 public:
  struct Stats {
    std::size_t failures = 0;  // before it was first passed; each moves on to the next password
    bool was_passed = false;

    void fields(auto& list) {
      list(1, failures);
      list(2, was_passed);
    }
  };

  Stats of(Fingerprint lock) {
    const std::scoped_lock guard(mutex_);
    return records_[lock];
  }

  void note(Fingerprint lock, bool passed) {
    const std::scoped_lock guard(mutex_);
    Stats& record = records_[lock];
    record.was_passed = record.was_passed || passed;
    if (!record.was_passed) ++record.failures;
  }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, records_);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Fingerprint, Stats> records_;
};

}  // namespace capuchin
