#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/statistics.h"
#include "strategies/concolic/move.h"
#include "strategies/concolic/path_tree.h"

namespace capuchin {

// Decides which sequences `concolic` runs: each path of each move, after each sequence that is
// worth extending. It gives no event itself. Thread-safe.
class Search {
 public:
  // A sequence that has been run, and is being extended.
  struct Prefix {
    std::shared_ptr<const Sequence> start;  // is not symbolic
    std::vector<Move> moves;
    std::optional<std::vector<symbolic::Expr>> conditions{std::in_place};  // absent after a resume
    symbolic::Assignment values;
  };

  // One move after one prefix.
  struct Expansion {
    std::shared_ptr<const Prefix> prefix;
    Move move;
    PathTree paths;
  };

  struct Task {
    std::shared_ptr<Expansion> expansion;
    symbolic::Assignment values;
    std::optional<PathTree::Goal> goal;
    bool is_promising = false;
    int repeats = 0;
    std::uint64_t number = 0;  // while it runs

    std::vector<Event> events() const;
  };

  // What came of a task whose events were all given.
  struct Result {
    std::vector<PathTrace> path_traces;  // of each event
    bool new_code = false;
    const Screen* screen = nullptr;  // both are null if the app has ended
    const ScreenState* state = nullptr;
  };

  struct Settings {
    Moves moves;
    std::size_t depth = 0;
    bool prunes = true;
    bool assists = false;  // it leaves the plain widgets to others, and goes on only from news
  };

  explicit Search(const Settings& settings) : settings_(settings) {}

  void start_from(const Sequence& start, const Screen& screen, const ScreenState& state);

  // One that begins with `so_far`. It counts as running until one of the next three is called.
  std::optional<Task> take(const Sequence& so_far);
  void finish(const Task& task, const Result& result);
  // Its path trace was incomplete. Returns false, and does nothing, if that has been so too often.
  bool repeat(Task task);
  void abandon(const Task& task, bool has_diverged);

  bool has_tasks();
  bool is_finished();
  Statistics statistics();
  std::vector<Explored> explored();

  // The tasks that wait or run, and all that decides on the next ones. See saved_search.cpp.
  std::string save();
  void restore(std::string_view saved);

 private:
  struct Saved;
  using Turn = std::tuple<bool, std::size_t, std::uint64_t>;

  void add(Task task);
  void open(Prefix prefix, const Screen& screen, const ScreenState& state, bool is_promising);
  void count(const Task& task, const PathTrace& path_trace, bool is_read_only);
  bool is_worth_asking(const Move& move, const Branch& branch, const Prefix& prefix);
  void ask(const Task& task, std::vector<symbolic::Expr> conditions, std::span<const Branch> path,
           const PathTree::Goal& goal);

  Settings settings_;
  symbolic::InputSolver solver_;
  std::mutex mutex_;
  std::map<Turn, Task> tasks_;
  std::uint64_t added_ = 0;
  std::map<std::uint64_t, Task> running_;
  std::uint64_t taken_ = 0;
  std::unordered_set<Fingerprint> ways_taken_;                  // in the APK's code
  std::unordered_map<Fingerprint, std::uint32_t> times_asked_;  // by the way that was taken
  // A question is `unsolved` with neither an answer nor a proof that there is none. A divergence is
  // an answer that did not lead where it should. `cut` counts places with too many decisions or
  // paths.
  Statistics::Counts counts_{{"questions", 0}, {"unsolved", 0}, {"divergences", 0}, {"cut", 0}};
  std::vector<Statistics::Counts> lengths_;  // from 1
  std::vector<Explored> explored_;
};

}  // namespace capuchin
