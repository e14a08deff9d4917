#pragma once

#include <mutex>
#include <optional>

#include "explore/callbacks/agenda.h"
#include "explore/strategy.h"

namespace capuchin {

// Columbus: calls the callbacks of the live objects, activity by activity, with solved arguments
// and in the orders that their dependencies forbid. See docs/callbacks.md.
class Callbacks : public Strategy {
 public:
  explicit Callbacks(Knowledge& knowledge) : knowledge_(knowledge) {}

  std::string_view name() const override { return "callbacks"; }
  void explore(Episode& episode, Random& random) override;

 private:
  class Round;

  // Returns whether it is there.
  bool take_up_analysis();

  Knowledge& knowledge_;
  std::mutex mutex_;
  const CallbackMap* map_ = nullptr;
  std::optional<Agenda> agenda_;
  std::vector<std::size_t> calls_made_;  // of each callback: its next turn goes on from there
  std::size_t events_ = 0;
};

}  // namespace capuchin
