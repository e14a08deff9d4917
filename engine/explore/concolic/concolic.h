#pragma once

#include <mutex>
#include <vector>

#include "explore/concolic/search.h"
#include "explore/strategy.h"

namespace capuchin {

// Solves for taps, drags and typed text by the paths that they take through Android and the app.
// Alone it searches from launch; beside other strategies, from the screens that those reach.
class Concolic : public Strategy {
 public:
  explicit Concolic(Knowledge& knowledge)
      : knowledge_(knowledge), search_(knowledge.tactics, knowledge.has_several_strategies) {}

  std::string_view name() const override { return "concolic"; }
  void explore(Episode& episode, Random& random) override;
  bool is_finished() override;
  void sum_up() override;

 private:
  void start_from_launch(const Episode& episode);
  bool start_from_foothold(Episode& episode);
  void run(const Search::Task& task, Episode& episode, Random& random);
  void give_up(Search::Task task, StepResult result, Random& random);
  void share(const Event& last, const Screen& screen, const ScreenState& state,
             const Record& record);

  Knowledge& knowledge_;
  Search search_;
  std::mutex mutex_;
  std::vector<Sequence> launches_;
};

}  // namespace capuchin
