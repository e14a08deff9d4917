#include "explore/independence/independence.h"

#include <fmt/core.h>

#include <algorithm>

#include "explore/guided/actor.h"
#include "explore/guided/forms.h"
#include "model/faithful.h"
#include "model/selector.h"

namespace capuchin {
namespace {

// The model is mined, and seeds are looked for, in the first episodes and then in one of so many.
constexpr std::size_t first_walks = 12;
constexpr std::size_t episodes_per_walk = 10;
constexpr std::size_t walk_length = 40;
// Seeds are tried out in the first episodes, and then in one of so many.
constexpr std::size_t first_drafts = 40;
constexpr std::size_t episodes_per_draft = 3;
// Walks go on from a seed's end, which is how long ones come about.
constexpr double continuing_chance = 0.7;
// When each kind of effect has had so many episodes, each may have another seed.
constexpr std::size_t episodes_per_round = 20;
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

bool ends_in(Gist purpose, const Course& course, const Restless& restless) {
  Trail trail(course.screens.front(), restless);
  std::optional<Gist> last;
  for (std::size_t step = 0; step < course.events.size(); ++step)
    last = trail.add({&course.events[step], 1}, course.screens[step + 1]);
  return last && last->kind == purpose.kind;
}

}  // namespace

Independence::Independence(Knowledge& knowledge)
    : knowledge_(knowledge), seedbed_(knowledge.tactics.bounds.seed_length), nursery_(knowledge) {
  knowledge.transitions.emplace();
  for (const Sequence& own : knowledge.seed_tests) seedbed_.put({.course = {own.events}});
}

void Independence::explore(Episode& episode, Random& random) {
  if (!episode.running()) return;
  const Sequence start = episode.trace().sequence;
  const std::size_t number = episodes_++;
  if (number >= first_walks && number % episodes_per_walk != 0) {
    const bool tries_a_draft = number < first_drafts || number % episodes_per_draft == 0;
    if (std::optional<Draft> draft = tries_a_draft ? seedbed_.take(start) : std::nullopt) {
      try_out(std::move(*draft), episode);
      return;
    }
    if (const std::optional<Mutant> mutant = nursery_.take(start, random)) {
      run(*mutant, episode);
      return;
    }
  }
  walk(episode, random);
}

void Independence::walk(Episode& episode, Random& random) {
  const Sequence start = episode.trace().sequence;
  const std::size_t round = episodes_ / episodes_per_round / (seedbed_.kinds() + 1);
  Trail trail(episode.screen(), seedbed_.restless());
  if (const auto seed = random.chance(continuing_chance) ? nursery_.any(start, random) : nullptr) {
    for (const Event& event : seed->oracle.seed().events) {
      if (episode.give(event).result != StepResult::taken) break;
      trail.add({&event, 1}, episode.screen());
    }
  }
  Actor actor(knowledge_, episode, random);
  bool has_typed = false;
  for (std::size_t step = 0; step < walk_length && episode.running(); ++step) {
    const std::optional<std::size_t> usual = motif(episode, has_typed, random);
    const std::size_t index = usual ? *usual : miner_.choose(episode.state(), random);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the actor replaces the state
    const ScreenState before = episode.state();
    const std::size_t length = episode.length();
    actor.take(index);
    miner_.note(before, index, episode.state());
    has_typed = before.actions[index].kind == ActionKind::type;
    if (!episode.running()) break;
    const auto given = std::span(episode.trace().sequence.events).subspan(length);
    if (const auto gist = trail.add(given, episode.screen()))
      seedbed_.offer(start, trail, *gist, round);
  }
  actor.finish();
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
  if (!draft.purpose && !is_second && episode.running() && done < draft.course.events.size()) {
    throw Error(fmt::format(
        "step {} of a seed test could not be taken: its target is not on the screen", done + 1));
  }
  if (!is_second) {
    draft.course = std::move(course);
    const bool fails = draft.purpose && !ends_in(*draft.purpose, draft.course, seedbed_.restless());
    fails ? seedbed_.note_failure(std::move(draft)) : seedbed_.put(std::move(draft));
    return;
  }
  draft.course.events.resize(std::min(draft.course.events.size(), course.events.size()));
  draft.course.screens.resize(draft.course.events.size() + 1);
  if (const auto restless = restless_between(draft.course.screens, course.screens)) {
    seedbed_.note_restless(*restless);
    nursery_.add(std::make_shared<const Seed>(Seed{
        draft.start.value(), EffectOracle(std::move(draft.course), *restless), !draft.purpose}));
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
  for (std::size_t step = 0; step < mutant.insertion.size(); ++step) {
    if (follow(mutant.insertion[step]->event, episode, course)) continue;
    nursery_.note_failure(mutant, step);
    return;
  }
  if (!oracle.is_back(mutant.position, episode.screen())) {
    nursery_.note_derailed(mutant);
    return;
  }
  follow_all(steps.subspan(mutant.position)) ? nursery_.note_finished(mutant)
                                             : nursery_.note_derailed(mutant);
  if (const auto violation = oracle.judge(course, {mutant.position, mutant.insertion.size()})) {
    episode.report(violation->crash, skipped + violation->length, skipped + mutant.position,
                   mutant.insertion.size());
  }
}

}  // namespace capuchin
