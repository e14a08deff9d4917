#include "strategies/independence/independence.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "screen/selector.h"
#include "search/walk/actor.h"
#include "search/walk/forms.h"

namespace capuchin {
namespace {

// The model is mined, and seeds are looked for, in the first episodes and then in one of so many.
constexpr std::size_t first_walks = 12;
constexpr std::size_t episodes_per_walk = 10;
constexpr std::size_t walk_length = 40;
// Seeds are tried out in the first episodes, and then in one of so many.
constexpr std::size_t first_candidates = 40;
constexpr std::size_t episodes_per_candidate = 3;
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

// Gives the event, and adds each of its parts to the screen trace.
StepResult give(const Event& event, Episode& episode, ScreenTrace& shown) {
  return episode
      .give(event,
            [&] {
              shown.events.push_back(
                  with_row(episode.trace().sequence.events.back(), shown.screens.back()));
              shown.screens.push_back(episode.screen());
            })
      .result;
}

Bounds bounds_in(const StrategyOptions& options) {
  const Bounds usual;
  return {options.number("--bound", usual.seeds, "seeds"),
          options.number("--bound", usual.seed_length, "seed-length"),
          options.number("--bound", usual.mutants, "mutants"),
          options.number("--bound", usual.insertion_length, "insertion-length")};
}

// Builds Genie's model from the walks of all strategies.
class TransitionObserver : public WalkObserver {
 public:
  explicit TransitionObserver(Transitions& transitions) : transitions_(transitions) {}

  void before_action(const Episode& episode) override { before_ = episode.screen(); }
  void after_first_event(const Episode& episode) override {
    transitions_.add(before_, episode.trace().sequence.events.back(), episode.screen());
  }

 private:
  Transitions& transitions_;
  Screen before_;
};

std::string summary_of(const Statistics& statistics) {
  if (statistics.count("started") == 0) return {};
  return fmt::format("Compared {} with {}.", counted(statistics.count("finished"), "mutant"),
                     counted(statistics.count("seeds"), "seed"));
}

bool ends_in(EffectSignature purpose, const ScreenTrace& screen_trace,
             const VolatileViews& volatile_views) {
  WalkHistory history(screen_trace.screens.front(), volatile_views);
  std::optional<EffectSignature> last;
  for (std::size_t step = 0; step < screen_trace.events.size(); ++step)
    last = history.add({&screen_trace.events[step], 1}, screen_trace.screens[step + 1]);
  return last && last->kind == purpose.kind;
}

}  // namespace

Independence::Independence(const StrategyContext& context)
    : shared_(context.shared),
      seed_selector_(bounds_in(context.options).seed_length),
      mutant_scheduler_(transitions_, bounds_in(context.options)) {
  for (const Sequence& own : context.seed_tests) seed_selector_.put({.screen_trace = {own.events}});
}

std::unique_ptr<WalkObserver> Independence::observe_walk() {
  return std::make_unique<TransitionObserver>(transitions_);
}

struct Independence::Saved {
  Independence& strategy;
  std::vector<SeedCandidate> candidates;
  std::size_t episodes = 0;

  void fields(auto& list) {
    list(1, strategy.transitions_);
    list(2, strategy.miner_);
    list(3, strategy.seed_selector_);
    list(4, strategy.mutant_scheduler_);
    list(5, candidates);
    list(6, episodes);
  }
};

std::string Independence::save() {
  Saved saved{*this, mutant_scheduler_.seeds_to_resume(), episodes_};
  std::ranges::copy(seed_selector_.candidates_to_resume(), std::back_inserter(saved.candidates));
  return to_binary(saved);
}

void Independence::restore(std::string_view saved) {
  Saved state{*this};
  read_binary(saved, state);
  episodes_ = state.episodes;
  for (SeedCandidate& candidate : state.candidates) seed_selector_.put(std::move(candidate));
}

void Independence::explore(Episode& episode, Random& random) {
  if (!episode.running()) return;
  const Sequence start = episode.trace().sequence;
  const std::size_t number = episodes_++;
  if (number >= first_walks && number % episodes_per_walk != 0) {
    const bool tries_a_candidate =
        number < first_candidates || number % episodes_per_candidate == 0;
    if (std::optional<SeedCandidate> candidate =
            tries_a_candidate ? seed_selector_.take(start) : std::nullopt) {
      try_out(std::move(*candidate), episode);
      return;
    }
    if (const std::optional<Mutant> mutant = mutant_scheduler_.take(start, random)) {
      run(*mutant, episode);
      return;
    }
  }
  walk(episode, random);
}

void Independence::walk(Episode& episode, Random& random) {
  const Sequence start = episode.trace().sequence;
  const std::size_t round = episodes_ / episodes_per_round / (seed_selector_.kinds() + 1);
  WalkHistory history(episode.screen(), seed_selector_.volatile_views());
  if (const auto seed =
          random.chance(continuing_chance) ? mutant_scheduler_.any(start, random) : nullptr) {
    episode.reach(seed->checker.seed().events, stop_at_a_miss, [&](const Event& event) {
      const StepResult result = episode.give(event).result;
      if (result == StepResult::taken) history.add({&event, 1}, episode.screen());
      return result;
    });
  }
  Actor actor(shared_, episode, random);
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
    if (const auto effect_signature = history.add(given, episode.screen()))
      seed_selector_.offer(start, history, *effect_signature, round);
  }
  actor.finish();
}

// The second run is slower, so that what changes with time shows.
void Independence::try_out(SeedCandidate candidate, Episode& episode) {
  const bool is_second = !candidate.screen_trace.screens.empty();
  if (is_second) episode.give(Event::wait(first_pause_millis));
  ScreenTrace screen_trace{.screens = {episode.screen()}};
  const Reached reached =
      episode.reach(candidate.screen_trace.events, stop_at_a_miss, [&](const Event& event) {
        const StepResult result = give(event, episode, screen_trace);
        if (is_second && result == StepResult::taken) episode.give(Event::wait(pause_millis));
        return result;
      });
  if (!candidate.purpose && !is_second && reached.result == StepResult::missed) {
    throw Error(
        fmt::format("step {} of a seed test could not be taken: its target is not on the screen",
                    reached.steps + 1));
  }
  if (!is_second) {
    candidate.screen_trace = std::move(screen_trace);
    const bool fails = candidate.purpose && !ends_in(*candidate.purpose, candidate.screen_trace,
                                                     seed_selector_.volatile_views());
    fails ? seed_selector_.note_failure(std::move(candidate))
          : seed_selector_.put(std::move(candidate));
    return;
  }
  candidate.screen_trace.events.resize(
      std::min(candidate.screen_trace.events.size(), screen_trace.events.size()));
  candidate.screen_trace.screens.resize(candidate.screen_trace.events.size() + 1);
  if (const auto volatile_views =
          volatile_views_between(candidate.screen_trace.screens, screen_trace.screens)) {
    seed_selector_.note_volatile_views(*volatile_views);
    mutant_scheduler_.add(
        std::make_shared<const Seed>(Seed{
            candidate.start.value(),
            EffectChecker(std::move(candidate.screen_trace), *volatile_views), candidate.purpose}),
        !candidate.was_a_seed);
  }
}

void Independence::run(const Mutant& mutant, Episode& episode) {
  const EffectChecker& checker = mutant.seed->checker;
  const auto steps = std::span(checker.seed().events).first(checker.telling_length());
  const std::size_t skipped = episode.length();
  ScreenTrace screen_trace{.screens = {episode.screen()}};
  const auto follow_all = [&](std::span<const Event> events) {
    return episode
        .reach(events, stop_at_a_miss,
               [&](const Event& event) { return give(event, episode, screen_trace); })
        .is_whole();
  };
  if (!follow_all(steps.first(mutant.position))) return;
  for (std::size_t step = 0; step < mutant.insertion.size(); ++step) {
    if (follow_all({&mutant.insertion[step]->event, 1})) continue;
    mutant_scheduler_.note_failure(mutant, step);
    return;
  }
  if (!checker.is_back(mutant.position, episode.screen())) {
    mutant_scheduler_.note_derailed(mutant);
    return;
  }
  follow_all(steps.subspan(mutant.position)) ? mutant_scheduler_.note_finished(mutant)
                                             : mutant_scheduler_.note_derailed(mutant);
  if (const auto mismatch =
          checker.check(screen_trace, {mutant.position, mutant.insertion.size()})) {
    episode.report(mismatch->violation, skipped + mismatch->length, skipped + mutant.position,
                   mutant.insertion.size());
  }
}

StrategyPlugin independence_plugin() {
  return {.name = "independence",
          .share = 0.1,
          .options = {{"--bound",
                       StrategyOption::Form::named_number,
                       {"seeds", "seed-length", "mutants", "insertion-length"},
                       10'000}},
          .make = make_strategy<Independence>,
          .summary = summary_of};
}

}  // namespace capuchin
