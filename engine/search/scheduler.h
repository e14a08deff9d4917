#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace capuchin {

// Decides which strategy has the next episode. Each has a share of the run, which grows and shrinks
// with what it has lately gained for its cost. None is ever starved, since coverage comes in
// bursts, and those that only check screens gain none. Costs are in events. Thread-safe.
class Scheduler {
 public:
  struct Terms {
    double share = 1;  // while all gain alike
    double after = 0;  // it begins when the others have cost so much, or all are finished
  };

  explicit Scheduler(const std::vector<Terms>& terms);

  // Empty if all are finished.
  std::optional<std::size_t> next(const std::function<bool(std::size_t)>& is_finished);

  void note(std::size_t strategy, double cost, double gain);

  // A resumed run begins with even accounts, but the head start is not given twice.
  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, spent_);
  }

 private:
  struct Account {
    Terms terms;
    double debt = 0;  // its costs, each over its share at the time; the least has the turn
    double recent_cost = 0;
    double recent_gain = 0;

    double rate() const;
  };

  std::mutex mutex_;
  std::vector<Account> accounts_;
  double spent_ = 0;
};

}  // namespace capuchin
