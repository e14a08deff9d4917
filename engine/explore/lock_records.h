#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_map>

#include "base/fingerprint.h"

namespace capuchin {

// What has come of entering passwords on each lock screen. Thread-safe.
class LockRecords {
 public:
  struct Record {
    std::size_t failures = 0;  // before it was first passed; each moves on to the next password
    bool was_passed = false;
  };

  Record of(Fingerprint lock) {
    const std::scoped_lock guard(mutex_);
    return records_[lock];
  }

  void note(Fingerprint lock, bool passed) {
    const std::scoped_lock guard(mutex_);
    Record& record = records_[lock];
    record.was_passed = record.was_passed || passed;
    if (!record.was_passed) ++record.failures;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Fingerprint, Record> records_;
};

}  // namespace capuchin
