#include "explore/concolic/concolic.h"

#include <algorithm>

#include "model/touch.h"

namespace capuchin {
namespace {

// Of the way to a foothold.
constexpr std::size_t kept_steps = 4;

}  // namespace

void Concolic::explore(Episode& episode, Random& random) {
  if (!knowledge_.has_several_strategies) start_from_launch(episode);
  if (!episode.running() || start_from_foothold(episode)) return;
  if (const std::optional<Search::Task> task = search_.take(episode.trace().sequence))
    run(*task, episode, random);
}

void Concolic::start_from_launch(const Episode& episode) {
  const std::scoped_lock lock(mutex_);
  const Sequence& start = episode.trace().sequence;
  if (std::ranges::count(launches_, start) > 0) return;
  launches_.push_back(start);
  if (episode.running()) search_.start_from(start, episode.screen(), episode.state());
}

// Returns whether there was one.
bool Concolic::start_from_foothold(Episode& episode) {
  const std::optional<Trace> way = knowledge_.footholds.take(episode.trace().sequence);
  if (!way) return false;
  if (episode.length() < way->length()) {
    for (const Event& event :
         with_short_approach(*way, episode.length(), way->length(), kept_steps, &Place::state))
      episode.perform(event);
  }
  if (episode.running())
    search_.start_from(episode.trace().sequence, episode.screen(), episode.state());
  return true;
}

void Concolic::run(const Search::Task& task, Episode& episode, Random& random) {
  // The user's own steps are among these, so they are not looked for again.
  const std::vector<Event>& way = task.fan->prefix->start->events;
  Step step{StepResult::taken};
  while (step.result == StepResult::taken && episode.length() < way.size())
    step = episode.give(way[episode.length()]);

  const std::vector<Event> events = task.events();
  bool is_incomplete = false;
  std::uint32_t given = 0;
  for (; given < events.size() && step.result == StepResult::taken; ++given) {
    const bool is_last = given + 1 == events.size();
    const Screen screen = is_last ? episode.screen() : Screen();
    const ScreenState state = is_last ? episode.state() : ScreenState();
    step = episode.perform(events[given], {given + 1, is_last});
    is_incomplete = is_incomplete || (step.record && step.record->incomplete);
    if (is_last && step.record && !is_incomplete && events.size() == 1)
      share(events[given], screen, state, *step.record);
  }
  if (given < events.size() || !step.record) {
    // A task that the budget has cut short stays open, so the search is not said to be complete.
    if (step.result != StepResult::refused || episode.is_swamped())
      give_up(task, step.result, random);
    return;
  }
  if (!is_incomplete || !search_.repeat(task)) {
    const bool goes_on = episode.running();
    search_.finish(task, {*step.record, step.new_code, goes_on ? &episode.screen() : nullptr,
                          goes_on ? &episode.state() : nullptr});
  }
  if (step.new_code && knowledge_.has_several_strategies) {
    // The stock takes only what has a step after it.
    const std::size_t length = episode.length();
    episode.perform(Event::wait(0));
    knowledge_.stock.add(episode.trace(), {length});
  }
}

void Concolic::give_up(Search::Task task, StepResult result, Random& random) {
  const symbolic::Extents& extents = task.fan->move.extents();
  // A first try may have been at a view that the user keeps out of.
  if (result == StepResult::missed && !task.goal && !extents.empty()) {
    for (const auto& [name, extent] : extents) task.values[name] = random.between(0, extent - 1);
    if (search_.repeat(task)) return;
  }
  search_.abandon(task, result != StepResult::lost);
}

// A touch that changed nothing, wherever in its view it was, is of no use to the others either.
void Concolic::share(const Event& last, const Screen& screen, const ScreenState& state,
                     const Record& record) {
  if (!record.writes.empty() || record.stored_input || last.points.empty() ||
      std::ranges::any_of(record.decisions, &Record::Decision::in_apk))
    return;
  const std::optional<NodeRef> node = node_at(screen, last.points.front());
  const ActionKind kind = last.kind == EventKind::tap ? ActionKind::tap : ActionKind::touch;
  for (std::size_t index = 0; node && index < state.actions.size(); ++index) {
    if (state.actions[index].kind == kind && state.actions[index].node == node)
      knowledge_.graph.note_read_only(state, index);
  }
}

bool Concolic::is_finished() {
  if (knowledge_.has_several_strategies)
    return !search_.has_tasks() && !knowledge_.footholds.has_any();
  const std::scoped_lock lock(mutex_);
  return !launches_.empty() && search_.is_finished();
}

void Concolic::sum_up() { knowledge_.search = search_.tally(); }

}  // namespace capuchin
