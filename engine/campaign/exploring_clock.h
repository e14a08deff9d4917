#pragma once

#include <cstddef>
#include <mutex>

#include "base/stopwatch.h"

namespace capuchin {

// Wall time, which passes only for the share of the jobs that are exploring. Thread-safe.
class ExploringClock {
 public:
  // While it lives, one job does something else.
  class Break {
   public:
    explicit Break(ExploringClock& clock) : clock_(clock) { clock_.change_breaks(1); }
    Break(const Break&) = delete;
    Break& operator=(const Break&) = delete;
    ~Break() { clock_.change_breaks(-1); }

   private:
    ExploringClock& clock_;
  };

  explicit ExploringClock(std::size_t jobs) : jobs_(static_cast<double>(jobs)) {}

  void restart(double from_seconds = 0) {
    const std::scoped_lock lock(mutex_);
    counted_ = from_seconds;
    since_ = Stopwatch();
  }

  double seconds() const {
    const std::scoped_lock lock(mutex_);
    return reading();
  }

  bool has_break() const {
    const std::scoped_lock lock(mutex_);
    return breaks_ > 0;
  }

 private:
  double reading() const { return counted_ + since_.seconds() * (1 - breaks_ / jobs_); }

  void change_breaks(int by) {
    const std::scoped_lock lock(mutex_);
    counted_ = reading();
    since_ = Stopwatch();
    breaks_ += by;
  }

  mutable std::mutex mutex_;
  double jobs_;
  int breaks_ = 0;
  double counted_ = 0;
  Stopwatch since_;
};

}  // namespace capuchin
