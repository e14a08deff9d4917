#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>

#include "campaign/time_bound.h"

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

  // At `end` the jobs stop exploring, so a break that lasts beyond it adds no time.
  ExploringClock(std::size_t jobs, double end, WallClock clock)
      : jobs_(static_cast<double>(jobs)), end_(end), clock_(std::move(clock)) {}

  void restart(double from_seconds = 0) {
    const std::scoped_lock lock(mutex_);
    counted_ = from_seconds;
    since_ = clock_();
  }

  double seconds() const {
    const std::scoped_lock lock(mutex_);
    return reading();
  }

 private:
  double reading() const {
    const double passed = counted_ + (clock_() - since_) * (1 - breaks_ / jobs_);
    return breaks_ == 0 ? passed : std::min(passed, std::max(counted_, end_));
  }

  void change_breaks(int by) {
    const std::scoped_lock lock(mutex_);
    counted_ = reading();
    since_ = clock_();
    breaks_ += by;
  }

  mutable std::mutex mutex_;
  double jobs_;
  double end_;
  WallClock clock_;
  int breaks_ = 0;
  double counted_ = 0;
  double since_ = 0;
};

}  // namespace capuchin
