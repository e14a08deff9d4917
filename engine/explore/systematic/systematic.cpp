#include "explore/systematic/systematic.h"

#include "explore/action_event.h"

namespace capuchin {
namespace {

Fingerprint identity_of(const ScreenState& state) {
  return mixed(state.place.state, state.place.detail);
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
  bool arrived = task && episode.perform(task->from->way).result == StepResult::taken;
  while (task) {
    arrived = arrived && episode.perform(task->action).result == StepResult::taken;
    const Fingerprint here = identity_of(episode.state());
    if (arrived) {
      Stop stop{task->from->way, task->from->depth + 1, here};
      stop.way.insert(stop.way.end(), task->action.begin(), task->action.end());
      add_tasks(episode, std::move(stop), random);
    }
    end_task();
    // Where the next task starts from the state at hand, a fresh install is saved.
    task = arrived ? take_task(here) : std::nullopt;
  }
}

bool Systematic::is_finished() {
  const std::scoped_lock lock(mutex_);
  return !least_depth_.empty() && tasks_.empty() && tasks_running_ == 0;
}

void Systematic::add_tasks(const Episode& episode, Stop stop, Random& random) {
  const Tactics& tactics = knowledge_.tactics;
  const std::scoped_lock lock(mutex_);
  // Depth first, a state may be reached again with more depth to spare.
  const auto [known, is_new] = least_depth_.try_emplace(stop.state, stop.depth);
  if ((!is_new && known->second <= stop.depth) || stop.depth >= tactics.depth) return;
  known->second = stop.depth;

  const auto from = std::make_shared<const Stop>(std::move(stop));
  std::vector<Task> added;
  for (const Action& action : episode.state().actions) {
    added.push_back({from, events_for(action, episode, knowledge_, random)});
  }
  for (const Intent& intent : knowledge_.intents) {
    if (from->depth == 0) added.push_back({from, {{.kind = EventKind::intent, .intent = intent}}});
  }
  if (from->depth == 0) added = tactics.shard.part_of(added);
  tasks_.insert(tactics.order == SearchOrder::depth_first ? tasks_.begin() : tasks_.end(),
                added.begin(), added.end());
}

std::optional<Systematic::Task> Systematic::take_task(std::optional<Fingerprint> state) {
  const std::scoped_lock lock(mutex_);
  if (tasks_.empty() || (state && tasks_.front().from->state != state)) return std::nullopt;
  Task task = std::move(tasks_.front());
  tasks_.pop_front();
  ++tasks_running_;
  return task;
}

void Systematic::end_task() {
  const std::scoped_lock lock(mutex_);
  --tasks_running_;
}

}  // namespace capuchin
