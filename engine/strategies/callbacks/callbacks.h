#pragma once

#include <mutex>
#include <optional>

#include "search/strategy.h"
#include "strategies/callbacks/callback_selector.h"

namespace capuchin {

// Columbus: calls the callbacks of the live objects, activity by activity, with solved arguments
// and in the orders that their dependencies forbid. See docs/internals/callbacks.md.
class Callbacks : public ResumableStrategy<Callbacks> {
 public:
  explicit Callbacks(const StrategyContext& context)
      : shared_(context.shared),
        analysis_(context.analysis),
        follows_dependencies_(!context.options.has("--without", "dependencies")),
        solves_arguments_(!context.options.has("--without", "solving")) {}

  void explore(Episode& episode, Random& random) override;

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, stats_);
    list(2, calls_made_);
    list(3, events_);
  }

 private:
  class Round;

  // Returns whether it is there.
  bool take_up_analysis();

  SharedState& shared_;
  const Analysis& analysis_;
  bool follows_dependencies_;
  bool solves_arguments_;
  std::mutex mutex_;
  const CallbackMap* map_ = nullptr;
  std::vector<CallbackSelector::Stats> stats_;  // of each callback
  std::optional<CallbackSelector> selector_;
  std::vector<std::size_t> calls_made_;  // of each callback: its next turn goes on from there
  std::size_t events_ = 0;
};

}  // namespace capuchin
