#include "strategies/concolic/search.h"

#include <algorithm>

#include "symbolic/recorded.h"

namespace capuchin {
namespace {

using symbolic::Expr;

constexpr std::size_t max_paths_of_a_move = 200;
// Each run gets a few methods further, in each worker.
constexpr int max_repeats = 24;
constexpr std::size_t max_explored_kept = 30'000;
// While it assists: how often it tries for the other way out of one branch.
constexpr std::uint32_t max_times_asked = 6;

bool begins_with(const Sequence& whole, const Sequence& part) {
  return whole.starts_like(part) &&
         std::ranges::mismatch(part.events, whole.events).in1 == part.events.end();
}

std::vector<Move> moves_of(const Search::Expansion& expansion) {
  std::vector<Move> moves = expansion.prefix->moves;
  moves.push_back(expansion.move);
  return moves;
}

std::vector<Branch> path_of(const Search::Task& task, const PathTrace& path_trace) {
  const std::vector<Move>& earlier = task.expansion->prefix->moves;
  const auto meaning = [&](std::string_view kind, std::int32_t event, std::int32_t frame) {
    const auto index = static_cast<std::size_t>(event) - 1;
    return (index < earlier.size() ? earlier[index] : task.expansion->move).input(kind, frame);
  };
  return branches_of(path_trace, symbolic::expressions_of(path_trace, meaning, task.values));
}

std::vector<Expr> with_conditions_of(std::vector<Expr> all, std::span<const Branch> path) {
  for (const Branch& branch : path) all.push_back(branch.condition);
  return all;
}

// Those of the task's prefix. They are not saved, since each run of a task takes the same path.
std::vector<Expr> earlier_conditions(const Search::Task& task, std::span<const PathTrace> traces) {
  if (const auto& known = task.expansion->prefix->conditions) return *known;
  std::vector<Expr> all;
  for (const PathTrace& trace : traces.first(traces.size() - 1))
    all = with_conditions_of(std::move(all), path_of(task, trace));
  return all;
}

bool ends_in_typing(const Search::Prefix& prefix) {
  return !prefix.moves.empty() && prefix.moves.back().kind() == EventKind::type;
}

}  // namespace

std::vector<Event> Search::Task::events() const {
  std::vector<Event> all;
  all.reserve(expansion->prefix->moves.size() + 1);
  for (const Move& move : expansion->prefix->moves) all.push_back(move.with(values));
  all.push_back(expansion->move.with(values));
  return all;
}

void Search::start_from(const Sequence& start, const Screen& screen, const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  open({.start = std::make_shared<const Sequence>(start)}, screen, state, true);
}

// The promising first; then the short, so that one length is done before the next.
void Search::add(Task task) {
  const Turn turn{!task.is_promising, task.expansion->prefix->moves.size(),
                  task.repeats > 0 ? 0 : ++added_};
  Turn free = turn;
  while (tasks_.contains(free)) ++std::get<2>(free);
  tasks_.emplace(free, std::move(task));
}

void Search::open(Prefix prefix, const Screen& screen, const ScreenState& state,
                  bool is_promising) {
  const Offer offer{settings_.moves, !settings_.assists || ends_in_typing(prefix)};
  const auto number = static_cast<std::uint32_t>(prefix.moves.size() + 1);
  const auto shared = std::make_shared<const Prefix>(std::move(prefix));
  for (const Opening& opening : openings_on(screen, state, number, offer)) {
    const auto expansion = std::make_shared<Expansion>(Expansion{shared, opening.move});
    for (const Event& event : opening.first_tries) {
      symbolic::Assignment values = opening.move.values_of(event);
      values.insert(shared->values.begin(), shared->values.end());
      add({.expansion = expansion, .values = std::move(values), .is_promising = is_promising});
    }
  }
}

std::optional<Search::Task> Search::take(const Sequence& so_far) {
  const std::scoped_lock lock(mutex_);
  const auto next = std::ranges::find_if(tasks_, [&](const auto& each) {
    return begins_with(*each.second.expansion->prefix->start, so_far);
  });
  if (next == tasks_.end()) return std::nullopt;
  Task task = std::move(tasks_.extract(next).mapped());
  task.number = ++taken_;
  return running_[task.number] = task;
}

bool Search::repeat(Task task) {
  if (++task.repeats > max_repeats) return false;
  const std::scoped_lock lock(mutex_);
  running_.erase(task.number);
  add(std::move(task));
  return true;
}

void Search::abandon(const Task& task, bool has_diverged) {
  const std::scoped_lock lock(mutex_);
  running_.erase(task.number);
  if (has_diverged && task.goal) ++counts_["divergences"];
}

void Search::finish(const Task& task, const Result& result) {
  const Prefix& prefix = *task.expansion->prefix;
  const PathTrace& path_trace = result.path_traces.back();
  const std::vector<Expr> earlier = earlier_conditions(task, result.path_traces);
  const std::vector<Branch> path = path_of(task, path_trace);
  std::vector<PathTree::Goal> goals;
  std::unique_lock lock(mutex_);
  if (task.goal && !task.goal->is_met_by(path)) ++counts_["divergences"];
  if (task.expansion->paths.add(path, goals)) {
    bool is_news = result.new_code;
    for (const Branch& branch : path)
      is_news = (branch.decision.in_apk && ways_taken_.insert(branch.way()).second) || is_news;
    const bool is_read_only = path_trace.writes.empty() && !path_trace.stored_input;
    count(task, path_trace, is_read_only);

    // What is typed or kept may be decided on by the next event.
    const bool is_pending =
        prefix.moves.empty() &&
        (path_trace.stored_input || task.expansion->move.kind() == EventKind::type);
    const bool is_subsumed = is_read_only && settings_.prunes;
    if (result.screen != nullptr && prefix.moves.size() + 1 < settings_.depth && !is_subsumed &&
        (!settings_.assists || is_news || is_pending)) {
      open(
          {prefix.start, moves_of(*task.expansion), with_conditions_of(earlier, path), task.values},
          *result.screen, *result.state, is_news || is_pending);
    }
  }
  const bool is_full = task.expansion->paths.size() >= max_paths_of_a_move;
  if (path_trace.cut || path_trace.incomplete || (is_full && !goals.empty())) ++counts_["cut"];
  std::erase_if(goals, [&](const PathTree::Goal& goal) {
    return is_full || !is_worth_asking(task.expansion->move, path[goal.depth], prefix);
  });
  lock.unlock();
  for (const PathTree::Goal& goal : goals)
    ask(task, with_conditions_of(earlier, std::span(path).first(goal.depth)), path, goal);
  lock.lock();
  running_.erase(task.number);
}

void Search::count(const Task& task, const PathTrace& path_trace, bool is_read_only) {
  const Prefix& prefix = *task.expansion->prefix;
  lengths_.resize(std::max(lengths_.size(), prefix.moves.size() + 1),
                  {{"sequences", 0}, {"read_only", 0}});
  Statistics::Counts& length = lengths_[prefix.moves.size()];
  ++length["sequences"];
  if (is_read_only) ++length["read_only"];
  if (explored_.size() < max_explored_kept)
    explored_.push_back({prefix.start, task.events(), path_trace.writes});
}

// Android's own branches choose the widget, which is of use for taps alone.
bool Search::is_worth_asking(const Move& move, const Branch& branch, const Prefix& prefix) {
  if (!branch.decision.in_apk)
    return move.kind() == EventKind::tap && (!settings_.assists || ends_in_typing(prefix));
  return !settings_.assists || ++times_asked_[branch.way()] <= max_times_asked;
}

void Search::ask(const Task& task, std::vector<Expr> conditions, std::span<const Branch> path,
                 const PathTree::Goal& goal) {
  const Prefix& prefix = *task.expansion->prefix;

  conditions.push_back(goal.condition);
  symbolic::Extents extents = task.expansion->move.extents();
  for (const Move& move : prefix.moves)
    extents.insert(move.extents().begin(), move.extents().end());
  symbolic::Assignment values = task.values;
  const symbolic::Solution solution = solver_.satisfy(conditions, extents, values);

  const Branch& branch = path[goal.depth];
  const std::scoped_lock lock(mutex_);
  ++counts_["questions"];
  if (solution == symbolic::Solution::unknown) ++counts_["unsolved"];
  if (solution != symbolic::Solution::found) return;
  const bool is_untaken =
      branch.decision.many ||
      !ways_taken_.contains(
          Branch{.decision = branch.decision, .outcome = 1 - branch.outcome}.way());
  add({task.expansion, std::move(values), goal,
       branch.decision.in_apk ? is_untaken : task.is_promising});
}

bool Search::has_tasks() {
  const std::scoped_lock lock(mutex_);
  return !tasks_.empty();
}

bool Search::is_finished() {
  const std::scoped_lock lock(mutex_);
  return tasks_.empty() && running_.empty();
}

Statistics Search::statistics() {
  const std::scoped_lock lock(mutex_);
  return {counts_, {{"finished", tasks_.empty() && running_.empty()}}, {{"lengths", lengths_}}};
}

std::vector<Explored> Search::explored() {
  const std::scoped_lock lock(mutex_);
  return explored_;
}

}  // namespace capuchin
