#include "strategies/systematic/systematic.h"

#include <algorithm>
#include <utility>

#include "search/input/action_event.h"

namespace capuchin {
namespace {

Fingerprint identity_of(const ScreenState& state) {
  return mixed(state.hashes.state, state.hashes.detail);
}

}  // namespace

void Systematic::explore(Episode& episode, Random& random) {
  if (!episode.running()) {
    // An app that crashes at every start has nothing to enumerate.
    const std::scoped_lock lock(mutex_);
    least_depth_.try_emplace(0, 0);
    return;
  }
  add_tasks(episode, {.state = identity_of(episode.state())}, random);

  std::optional<Task> task = take_task(std::nullopt);
  StepResult result =
      task ? episode.reach(task->from->prefix, stop_at_a_miss).result : StepResult::refused;
  while (task) {
    if (result == StepResult::taken) result = episode.perform(task->action).result;
    const bool arrived = result == StepResult::taken;
    const Fingerprint here = identity_of(episode.state());
    if (arrived) {
      Visit visit{task->from->prefix, task->from->depth + 1, here};
      visit.prefix.insert(visit.prefix.end(), task->action.begin(), task->action.end());
      add_tasks(episode, std::move(visit), random);
    }
    end_task(*task, result == StepResult::refused && !episode.is_swamped());
    // Where the next task starts from the state at hand, a fresh install is saved.
    task = arrived ? take_task(here) : std::nullopt;
  }
}

bool Systematic::is_finished() {
  const std::scoped_lock lock(mutex_);
  return !least_depth_.empty() && tasks_.empty() && running_.empty();
}

void Systematic::add_tasks(const Episode& episode, Visit visit, Random& random) {
  const std::scoped_lock lock(mutex_);
  // Depth first, a state may be reached again with more depth to spare.
  const auto [known, is_new] = least_depth_.try_emplace(visit.state, visit.depth);
  if ((!is_new && known->second <= visit.depth) || visit.depth >= depth_) return;
  known->second = visit.depth;

  const auto from = std::make_shared<const Visit>(std::move(visit));
  std::vector<Task> added;
  for (const Action& action : episode.state().actions) {
    added.push_back({from, events_for(action, episode, shared_, random)});
  }
  for (const Intent& intent : shared_.intents) {
    if (from->depth == 0) added.push_back({from, {{.kind = EventKind::intent, .intent = intent}}});
  }
  if (from->depth == 0) added = shard_.part_of(added);
  tasks_.insert(is_depth_first_ ? tasks_.begin() : tasks_.end(), added.begin(), added.end());
}

std::optional<Systematic::Task> Systematic::take_task(std::optional<Fingerprint> state) {
  const std::scoped_lock lock(mutex_);
  if (tasks_.empty() || (state && tasks_.front().from->state != state)) return std::nullopt;
  Task task = std::move(tasks_.front());
  tasks_.pop_front();
  running_.push_back(task);
  return task;
}

void Systematic::end_task(const Task& task, bool was_cut_short) {
  const std::scoped_lock lock(mutex_);
  running_.erase(std::ranges::find(running_, task));
  if (was_cut_short) tasks_.push_front(task);
}

struct Systematic::Saved {
  // Each run of tasks that start from one visit.
  std::vector<std::pair<Visit, std::vector<std::vector<Event>>>> tasks;
  std::unordered_map<Fingerprint, std::size_t> least_depth;

  void fields(auto& list) {
    list(1, tasks);
    list(2, least_depth);
  }
};

std::string Systematic::save() {
  const std::scoped_lock lock(mutex_);
  Saved saved{.least_depth = least_depth_};
  const Visit* last = nullptr;
  const auto add = [&](const Task& task) {
    if (std::exchange(last, task.from.get()) != task.from.get())
      saved.tasks.emplace_back().first = *task.from;
    saved.tasks.back().second.push_back(task.action);
  };
  std::ranges::for_each(running_, add);
  std::ranges::for_each(tasks_, add);
  return to_binary(saved);
}

void Systematic::restore(std::string_view saved) {
  auto [tasks, least_depth] = from_binary<Saved>(saved);
  least_depth_ = std::move(least_depth);
  for (auto& [visit, actions] : tasks) {
    const auto from = std::make_shared<const Visit>(std::move(visit));
    for (std::vector<Event>& action : actions) tasks_.push_back({from, std::move(action)});
  }
}

StrategyPlugin systematic_plugin() {
  return {
      .name = "systematic",
      .options = {depth_option(), {"--order", StrategyOption::Form::word, {"breadth", "depth"}}},
      .make = make_strategy<Systematic>};
}

}  // namespace capuchin
