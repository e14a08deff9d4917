#include "explore/concolic/search.h"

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

std::vector<Move> moves_of(const Search::Fan& fan) {
  std::vector<Move> moves = fan.prefix->moves;
  moves.push_back(fan.move);
  return moves;
}

std::vector<Branch> path_of(const Search::Task& task, const Record& record) {
  const std::vector<Move>& earlier = task.fan->prefix->moves;
  const auto meaning = [&](std::string_view kind, std::int32_t event, std::int32_t frame) {
    const auto index = static_cast<std::size_t>(event) - 1;
    return (index < earlier.size() ? earlier[index] : task.fan->move).input(kind, frame);
  };
  return branches_of(record, symbolic::expressions_of(record, meaning, task.values));
}

std::vector<Expr> conditions_of(const Search::Prefix& prefix, std::span<const Branch> path) {
  std::vector<Expr> all = prefix.conditions;
  for (const Branch& branch : path) all.push_back(branch.condition);
  return all;
}

bool ends_in_typing(const Search::Prefix& prefix) {
  return !prefix.moves.empty() && prefix.moves.back().kind() == EventKind::type;
}

}  // namespace

std::vector<Event> Search::Task::events() const {
  std::vector<Event> all;
  all.reserve(fan->prefix->moves.size() + 1);
  for (const Move& move : fan->prefix->moves) all.push_back(move.with(values));
  all.push_back(fan->move.with(values));
  return all;
}

void Search::start_from(const Sequence& start, const Screen& screen, const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  open({.start = std::make_shared<const Sequence>(start)}, screen, state, true);
}

// The promising first; then the short, so that one length is done before the next.
void Search::add(Task task) {
  const Turn turn{!task.is_promising, task.fan->prefix->moves.size(),
                  task.repeats > 0 ? 0 : ++added_};
  Turn free = turn;
  while (tasks_.contains(free)) ++std::get<2>(free);
  tasks_.emplace(free, std::move(task));
}

void Search::open(Prefix prefix, const Screen& screen, const ScreenState& state,
                  bool is_promising) {
  const Offer offer{tactics_.moves, !assists_ || ends_in_typing(prefix)};
  const auto number = static_cast<std::uint32_t>(prefix.moves.size() + 1);
  const auto shared = std::make_shared<const Prefix>(std::move(prefix));
  for (const Opening& opening : openings_on(screen, state, number, offer)) {
    const auto fan = std::make_shared<Fan>(Fan{shared, opening.move});
    for (const Event& event : opening.first_tries) {
      symbolic::Assignment values = opening.move.values_of(event);
      values.insert(shared->values.begin(), shared->values.end());
      add({.fan = fan, .values = std::move(values), .is_promising = is_promising});
    }
  }
}

std::optional<Search::Task> Search::take(const Sequence& so_far) {
  const std::scoped_lock lock(mutex_);
  const auto next = std::ranges::find_if(tasks_, [&](const auto& each) {
    return begins_with(*each.second.fan->prefix->start, so_far);
  });
  if (next == tasks_.end()) return std::nullopt;
  ++running_;
  return std::move(tasks_.extract(next).mapped());
}

bool Search::repeat(Task task) {
  if (++task.repeats > max_repeats) return false;
  const std::scoped_lock lock(mutex_);
  --running_;
  add(std::move(task));
  return true;
}

void Search::abandon(const Task& task, bool has_diverged) {
  const std::scoped_lock lock(mutex_);
  --running_;
  if (has_diverged && task.goal) ++tally_.divergences;
}

void Search::finish(const Task& task, const Result& result) {
  const Prefix& prefix = *task.fan->prefix;
  const Record& record = result.record;
  const std::vector<Branch> path = path_of(task, record);
  std::vector<PathTree::Goal> goals;
  std::unique_lock lock(mutex_);
  if (task.goal && !task.goal->is_met_by(path)) ++tally_.divergences;
  if (task.fan->paths.add(path, goals)) {
    bool is_news = result.new_code;
    for (const Branch& branch : path)
      is_news = (branch.decision.in_apk && ways_taken_.insert(branch.way()).second) || is_news;
    const bool is_read_only = record.writes.empty() && !record.stored_input;
    count(task, record, is_read_only);

    // What is typed or kept may be decided on by the next event.
    const bool is_pending =
        prefix.moves.empty() && (record.stored_input || task.fan->move.kind() == EventKind::type);
    const bool is_subsumed = is_read_only && tactics_.prunes;
    if (result.screen != nullptr && prefix.moves.size() + 1 < tactics_.depth && !is_subsumed &&
        (!assists_ || is_news || is_pending)) {
      open({prefix.start, moves_of(*task.fan), conditions_of(prefix, path), task.values},
           *result.screen, *result.state, is_news || is_pending);
    }
  }
  const bool is_full = task.fan->paths.size() >= max_paths_of_a_move;
  if (record.cut || record.incomplete || (is_full && !goals.empty())) ++tally_.cut;
  std::erase_if(goals, [&](const PathTree::Goal& goal) {
    return is_full || !is_worth_asking(task.fan->move, path[goal.depth], prefix);
  });
  lock.unlock();
  for (const PathTree::Goal& goal : goals) ask(task, path, goal);
  lock.lock();
  --running_;
}

void Search::count(const Task& task, const Record& record, bool is_read_only) {
  const Prefix& prefix = *task.fan->prefix;
  tally_.lengths.resize(std::max(tally_.lengths.size(), prefix.moves.size() + 1));
  SearchTally::Length& length = tally_.lengths[prefix.moves.size()];
  ++length.sequences;
  if (is_read_only) ++length.read_only;
  if (tally_.explored.size() < max_explored_kept)
    tally_.explored.push_back({prefix.start, task.events(), record.writes});
}

// Android's own branches choose the widget, which is of use for taps alone.
bool Search::is_worth_asking(const Move& move, const Branch& branch, const Prefix& prefix) {
  if (!branch.decision.in_apk)
    return move.kind() == EventKind::tap && (!assists_ || ends_in_typing(prefix));
  return !assists_ || ++times_asked_[branch.way()] <= max_times_asked;
}

void Search::ask(const Task& task, std::span<const Branch> path, const PathTree::Goal& goal) {
  const Prefix& prefix = *task.fan->prefix;
  std::vector<Expr> conditions = conditions_of(prefix, path.first(goal.depth));
  conditions.push_back(goal.condition);
  symbolic::Extents extents = task.fan->move.extents();
  for (const Move& move : prefix.moves)
    extents.insert(move.extents().begin(), move.extents().end());
  symbolic::Assignment values = task.values;
  const symbolic::Solution solution = solver_.satisfy(conditions, extents, values);

  const Branch& branch = path[goal.depth];
  const std::scoped_lock lock(mutex_);
  ++tally_.questions;
  if (solution == symbolic::Solution::unknown) ++tally_.unsolved;
  if (solution != symbolic::Solution::found) return;
  const bool is_untaken =
      branch.decision.many ||
      !ways_taken_.contains(Branch{branch.decision, branch.condition, 1 - branch.outcome}.way());
  add({task.fan, std::move(values), goal, branch.decision.in_apk ? is_untaken : task.is_promising});
}

bool Search::has_tasks() {
  const std::scoped_lock lock(mutex_);
  return !tasks_.empty();
}

bool Search::is_finished() {
  const std::scoped_lock lock(mutex_);
  return tasks_.empty() && running_ == 0;
}

SearchTally Search::tally() {
  const std::scoped_lock lock(mutex_);
  SearchTally tally = tally_;
  tally.finished = tasks_.empty() && running_ == 0;
  return tally;
}

}  // namespace capuchin
