#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "explore/strategy.h"

namespace capuchin {

// Takes every sequence of actions up to a depth, breadth first or depth first, but goes on from
// each state only once.
class Systematic : public Strategy {
 public:
  explicit Systematic(Knowledge& knowledge) : knowledge_(knowledge) {}

  std::string_view name() const override { return "systematic"; }
  void explore(Episode& episode, Random& random) override;
  bool is_finished() override;

 private:
  // A state that has been reached, and how.
  struct Stop {
    std::vector<Event> way;
    std::size_t depth = 0;
    Fingerprint state = 0;
  };

  struct Task {
    std::shared_ptr<const Stop> from;
    std::vector<Event> action;
  };

  void add_tasks(const Episode& episode, Stop stop, Random& random);
  // With `state`, only a task that starts there.
  std::optional<Task> take_task(std::optional<Fingerprint> state);
  void end_task();

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::deque<Task> tasks_;
  std::size_t tasks_running_ = 0;
  std::unordered_map<Fingerprint, std::size_t> least_depth_;
};

}  // namespace capuchin
