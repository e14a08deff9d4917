#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "explore/concolic/move.h"
#include "explore/concolic/path_tree.h"

namespace capuchin {

// Decides which sequences `concolic` runs: each path of each move, after each sequence that is
// worth extending. It gives no event itself. Thread-safe.
class Search {
 public:
  // A sequence that has been run, and is being extended.
  struct Prefix {
    std::shared_ptr<const Sequence> start;  // is not symbolic
    std::vector<Move> moves;
    std::vector<symbolic::Expr> conditions;
    symbolic::Assignment values;
  };

  // One move after one prefix.
  struct Fan {
    std::shared_ptr<const Prefix> prefix;
    Move move;
    PathTree paths;
  };

  struct Task {
    std::shared_ptr<Fan> fan;
    symbolic::Assignment values;
    std::optional<PathTree::Goal> goal;
    bool is_promising = false;
    int repeats = 0;

    std::vector<Event> events() const;
  };

  // What came of a task whose events were all given.
  struct Result {
    Record record;  // of the last
    bool new_code = false;
    const Screen* screen = nullptr;  // both are null if the app has ended
    const ScreenState* state = nullptr;
  };

  // A search that `assists` others leaves the plain widgets to them, and goes on only from news.
  Search(const Tactics& tactics, bool assists) : tactics_(tactics), assists_(assists) {}

  void start_from(const Sequence& start, const Screen& screen, const ScreenState& state);

  // One that begins with `so_far`. It counts as running until one of the next three is called.
  std::optional<Task> take(const Sequence& so_far);
  void finish(const Task& task, const Result& result);
  // Its record was incomplete. Returns false, and does nothing, if that has been so too often.
  bool repeat(Task task);
  void abandon(const Task& task, bool has_diverged);

  bool has_tasks();
  bool is_finished();
  SearchTally tally();

 private:
  using Turn = std::tuple<bool, std::size_t, std::uint64_t>;

  void add(Task task);
  void open(Prefix prefix, const Screen& screen, const ScreenState& state, bool is_promising);
  void count(const Task& task, const Record& record, bool is_read_only);
  bool is_worth_asking(const Move& move, const Branch& branch, const Prefix& prefix);
  void ask(const Task& task, std::span<const Branch> path, const PathTree::Goal& goal);

  const Tactics& tactics_;
  bool assists_;
  symbolic::InputSolver solver_;
  std::mutex mutex_;
  std::map<Turn, Task> tasks_;
  std::uint64_t added_ = 0;
  std::size_t running_ = 0;
  std::unordered_set<Fingerprint> ways_taken_;                  // in the APK's code
  std::unordered_map<Fingerprint, std::uint32_t> times_asked_;  // by the way that was taken
  SearchTally tally_;
};

}  // namespace capuchin
