#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <optional>

namespace capuchin {

// Seconds of wall time since some fixed moment. Thread-safe.
using WallClock = std::function<double()>;

// The wall time that a run has left before it must write its report. Thread-safe.
class TimeBound {
 public:
  static constexpr double none = std::numeric_limits<double>::infinity();

  // `exploring` is that of --time. `terminated` tells whether a SIGTERM has come.
  TimeBound(std::optional<double> exploring, WallClock clock, std::function<bool()> terminated)
      : exploring_(exploring.value_or(none)),
        clock_(std::move(clock)),
        terminated_(std::move(terminated)),
        end_(clock_() + startup_seconds()) {}

  double startup_seconds() const { return 60 + exploring_ / 4; }

  // What a run may take beyond --time.
  double overtime_seconds() const { return 0.25 * exploring_ + 20 - writing_seconds; }
  void end_startup() { end_ = clock_() + exploring_ + overtime_seconds(); }

  double left() const {
    if (termination_end_ == none && terminated_())
      termination_end_ = clock_() + 10 - writing_seconds;
    return std::min<double>(end_, termination_end_) - clock_();
  }

  // Holds once that share of what is left now has passed.
  std::function<bool()> after_share(double share) const {
    const double now = left();
    return [this, rest = now == none ? 0 : now * (1 - share)] { return left() <= rest; };
  }

 private:
  // For leaving the devices, and for writing the report.
  static constexpr double writing_seconds = 3;

  double exploring_;
  WallClock clock_;
  std::function<bool()> terminated_;
  std::atomic<double> end_;
  mutable std::atomic<double> termination_end_ = none;
};

}  // namespace capuchin
