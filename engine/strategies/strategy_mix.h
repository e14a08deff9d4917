#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "search/scheduler.h"
#include "strategies/registry.h"

namespace capuchin {

// The strategies of one run, and whose turn it is. Thread-safe.
class StrategyMix {
 public:
  struct Member {
    std::string_view name;
    std::unique_ptr<Strategy> strategy;
  };

  // Strategies that the user has `named` get equal shares. The shared state's walks are observed
  // from now on, so they must not outlast this.
  StrategyMix(const std::vector<std::string>& names, bool named, StrategyContext context);
  StrategyMix(const StrategyMix&) = delete;
  StrategyMix& operator=(const StrategyMix&) = delete;
  ~StrategyMix() = default;

  // Who has the next episode. Null if all are finished.
  const Member* next();
  // As Scheduler::note.
  void note(const Member& member, double cost, double gain);

  // Adds each strategy's to those of the runs before, by its name.
  void add_statistics(std::map<std::string, Statistics>& sums) const;
  std::vector<Explored> explored() const;

  std::string save() const;
  // Does nothing if it was saved with other strategies or options. Throws BadInput.
  void restore(std::string_view saved);

 private:
  std::vector<Member> members_;
  std::optional<Scheduler> scheduler_;
  Fingerprint setup_ = 0;
};

}  // namespace capuchin
