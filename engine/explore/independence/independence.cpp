#include "explore/independence/independence.h"

#include <fmt/core.h>

#include <algorithm>

#include "explore/guided/actor.h"
#include "explore/guided/forms.h"
#include "model/faithful.h"
#include "model/selector.h"

namespace capuchin {
namespace {

// The model is mined in the first episodes, and then in one of so many.
constexpr std::size_t first_mining_episodes = 6;
constexpr std::size_t episodes_per_mining = 40;
constexpr std::size_t mining_steps = 100;
constexpr std::size_t episodes_per_seed = 10;
constexpr double motif_chance = 0.8;
// Enough for a clock to show another minute, and another second.
constexpr std::uint32_t first_pause_millis = 61'000;
constexpr std::uint32_t pause_millis = 1100;

// What has been typed is handed in, and another app is let do what it is for.
std::optional<std::size_t> motif(const Episode& episode, bool has_typed, Random& random) {
  if (!random.chance(motif_chance)) return std::nullopt;
  if (episode.screen().owner == ScreenOwner::other_app) return 0;
  return has_typed ? submitting_action(episode.state(), episode.screen(), random) : std::nullopt;
}

// Returns whether all its parts were taken.
bool follow(const Event& event, Episode& episode, Course& course) {
  for (int given = 0; const auto part = next_part(event, episode.screen(), given); ++given) {
    if (episode.give(*part).result != StepResult::taken) return false;
    course.events.push_back(
        with_row(episode.trace().sequence.events.back(), course.screens.back()));
    course.screens.push_back(episode.screen());
  }
  return true;
}

}  // namespace

Independence::Independence(Knowledge& knowledge) : knowledge_(knowledge), nursery_(knowledge) {
  knowledge.transitions.emplace();
  for (const Sequence& own : knowledge.seed_tests)
    drafts_.push_back({.course = {own.events}, .is_users = true});
}

void Independence::explore(Episode& episode, Random& random) {
  if (!episode.running()) return;
  const Sequence start = episode.trace().sequence;
  const std::size_t number = episodes_++;
  if (number < first_mining_episodes || number % episodes_per_mining == 0) {
    walk(episode, random, mining_steps);
  } else if (std::optional<Draft> draft = take_draft(start)) {
    try_out(std::move(*draft), episode);
  } else {
    const bool wants_seed = number % episodes_per_seed == episodes_per_seed / 2;
    const std::optional<Mutant> mutant = wants_seed ? std::nullopt : nursery_.take(start, random);
    mutant ? run(*mutant, episode) : invent_seed(episode, random);
  }
}

void Independence::walk(Episode& episode, Random& random, std::size_t steps) {
  Actor actor(knowledge_, episode, random);
  for (bool has_typed = false; steps > 0 && episode.running(); --steps) {
    const std::optional<std::size_t> usual = motif(episode, has_typed, random);
    const std::size_t index = usual ? *usual : miner_.choose(episode.state(), random);
    const Action action = episode.state().actions[index];
    actor.take(index);
    miner_.note(action, episode.state());
    has_typed = action.kind == ActionKind::type;
  }
  actor.finish();
}

void Independence::invent_seed(Episode& episode, Random& random) {
  Draft draft{episode.trace().sequence};
  const auto skipped = static_cast<std::ptrdiff_t>(episode.length());
  walk(episode, random, knowledge_.tactics.bounds.seed_length);
  const std::vector<Event>& events = episode.trace().sequence.events;
  draft.course.events.assign(events.begin() + skipped, events.end());
  if (!episode.running() && !draft.course.events.empty()) draft.course.events.pop_back();
  const std::scoped_lock lock(mutex_);
  drafts_.push_back(std::move(draft));
}

std::optional<Independence::Draft> Independence::take_draft(const Sequence& start) {
  const std::scoped_lock lock(mutex_);
  const auto next = std::ranges::find_if(
      drafts_, [&](const Draft& draft) { return !draft.start || draft.start == start; });
  if (next == drafts_.end()) return std::nullopt;
  Draft draft = std::move(*next);
  drafts_.erase(next);
  draft.start = start;
  return draft;
}

// The second run is slower, so that what changes with time shows.
void Independence::try_out(Draft draft, Episode& episode) {
  const bool is_second = !draft.course.screens.empty();
  if (is_second) episode.give(Event::wait(first_pause_millis));
  Course course{.screens = {episode.screen()}};
  std::size_t done = 0;
  for (; done < draft.course.events.size() && follow(draft.course.events[done], episode, course);
       ++done) {
    if (is_second) episode.give(Event::wait(pause_millis));
  }
  if (draft.is_users && !is_second && episode.running() && done < draft.course.events.size()) {
    throw Error(fmt::format(
        "step {} of a seed test could not be taken: its target is not on the screen", done + 1));
  }
  if (!is_second) {
    const std::scoped_lock lock(mutex_);
    drafts_.push_back({draft.start, std::move(course), draft.is_users});
    return;
  }
  draft.course.events.resize(std::min(draft.course.events.size(), course.events.size()));
  draft.course.screens.resize(draft.course.events.size() + 1);
  if (const auto restless = restless_between(draft.course.screens, course.screens)) {
    nursery_.add(std::make_shared<const Seed>(Seed{
        draft.start.value(), EffectOracle(std::move(draft.course), *restless), draft.is_users}));
  }
}

void Independence::run(const Mutant& mutant, Episode& episode) {
  const EffectOracle& oracle = mutant.seed->oracle;
  const auto steps = std::span(oracle.seed().events).first(oracle.telling_length());
  const std::size_t skipped = episode.length();
  Course course{.screens = {episode.screen()}};
  const auto follow_all = [&](std::span<const Event> events) {
    return std::ranges::all_of(events,
                               [&](const Event& event) { return follow(event, episode, course); });
  };
  if (!follow_all(steps.first(mutant.position))) return;
  if (!follow_all(mutant.insertion)) {
    nursery_.note_failure(mutant, course.events.size() - mutant.position);
    return;
  }
  if (!oracle.is_back(mutant.position, episode.screen())) return;
  if (follow_all(steps.subspan(mutant.position))) nursery_.note_finished(mutant);
  if (const auto violation = oracle.judge(course, {mutant.position, mutant.insertion.size()})) {
    episode.report(violation->crash, skipped + violation->length, skipped + mutant.position,
                   mutant.insertion.size());
  }
}

}  // namespace capuchin
