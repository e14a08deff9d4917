#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "search/strategy.h"

namespace capuchin {

// Takes every sequence of actions up to a depth, breadth first or depth first, but goes on from
// each state only once.
class Systematic : public Strategy {
 public:
  explicit Systematic(const StrategyContext& context)
      : shared_(context.shared),
        shard_(context.shard),
        depth_(depth_in(context.options)),
        is_depth_first_(context.options.has("--order", "depth")) {}

  void explore(Episode& episode, Random& random) override;
  bool is_finished() override;
  std::string save() override;
  void restore(std::string_view saved) override;

 private:
  // A state that has been reached, and how.
  struct Visit {
    std::vector<Event> prefix;
    std::size_t depth = 0;
    Fingerprint state = 0;

    void fields(auto& list) {
      list(1, prefix);
      list(2, depth);
      list(3, state);
    }
  };

  struct Task {
    std::shared_ptr<const Visit> from;
    std::vector<Event> action;

    bool operator==(const Task&) const = default;
  };

  struct Saved;

  void add_tasks(const Episode& episode, Visit visit, Random& random);
  // With `state`, only a task that starts there.
  std::optional<Task> take_task(std::optional<Fingerprint> state);
  // A task that the budget has cut short stays open.
  void end_task(const Task& task, bool was_cut_short);

  SharedState& shared_;
  Shard shard_;
  std::size_t depth_;
  bool is_depth_first_;
  std::mutex mutex_;
  std::deque<Task> tasks_;
  std::vector<Task> running_;
  std::unordered_map<Fingerprint, std::size_t> least_depth_;
};

}  // namespace capuchin
