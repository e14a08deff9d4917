#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

namespace capuchin {

// The events that all jobs may take together. Thread-safe.
class Budget {
 public:
  // `stop` ends the budget early.
  explicit Budget(std::optional<std::uint64_t> events, std::function<bool()> stop = {},
                  std::uint64_t spent = 0)
      : limit_(events.value_or(std::numeric_limits<std::uint64_t>::max())),
        stop_(std::move(stop)),
        spent_(spent) {}

  bool exhausted() const { return spent_ >= limit_ || (stop_ && stop_()); }

  // Pays for one event, if it can.
  bool take() {
    if (exhausted()) return false;
    if (spent_.fetch_add(1) < limit_) return true;
    --spent_;
    return false;
  }

  std::uint64_t spent() const { return spent_; }

 private:
  std::uint64_t limit_;
  std::function<bool()> stop_;
  std::atomic<std::uint64_t> spent_;
};

}  // namespace capuchin
