#pragma once

#include <mutex>
#include <vector>

#include "search/strategy.h"
#include "strategies/concolic/search.h"
#include "strategies/concolic/start_screens.h"

namespace capuchin {

// Solves for taps, drags and typed text by the paths that they take through Android and the app.
// Alone it searches from launch; beside other strategies, from the screens that those reach.
class Concolic : public ResumableStrategy<Concolic> {
 public:
  explicit Concolic(const StrategyContext& context);

  void explore(Episode& episode, Random& random) override;
  bool is_finished() override;
  std::unique_ptr<WalkObserver> observe_walk() override;
  std::optional<Statistics> statistics() override { return search_.statistics(); }
  std::vector<Explored> explored() override { return search_.explored(); }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    std::string search = search_.save();
    list(1, search);
    list(2, launches_);
    list(3, start_screens_);
    if (list.reads) search_.restore(search);
  }

 private:
  void start_from_launch(const Episode& episode);
  bool start_from_a_screen(Episode& episode);
  void run(const Search::Task& task, Episode& episode, Random& random);
  void give_up(Search::Task task, StepResult result, Random& random);
  void share(const Event& last, const Screen& screen, const ScreenState& state,
             const PathTrace& path_trace);

  SharedState& shared_;
  bool is_alone_;
  Search search_;
  StartScreens start_screens_;
  std::mutex mutex_;
  std::vector<Sequence> launches_;
};

}  // namespace capuchin
