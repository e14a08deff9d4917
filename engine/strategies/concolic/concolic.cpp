#include "strategies/concolic/concolic.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "screen/touch.h"
#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

// Of the prefix of a start screen.
constexpr std::size_t kept_steps = 4;

Search::Settings settings_in(const StrategyContext& context) {
  const StrategyOptions& options = context.options;
  const auto uses = [&](const char* move) { return options.has("--moves", move); };
  return {options.has("--moves") ? Moves{uses("taps"), uses("drags"), uses("text"), uses("keys")}
                                 : Moves(),
          depth_in(options), !options.has("--without", "pruning"), !context.is_alone};
}

class ScreenObserver : public WalkObserver {
 public:
  explicit ScreenObserver(StartScreens& screens) : screens_(screens) {}

  void before_action(const Episode& episode) override { screens_.note_screen(episode); }
  void after_events(const Step& step) override { screens_.note_step(step.new_code); }

 private:
  StartScreens& screens_;
};

std::string summary_of(const Statistics& statistics) {
  const auto lengths = statistics.tables.find("lengths");
  if (lengths == statistics.tables.end() || lengths->second.empty()) return {};
  std::uint64_t sequences = 0;
  for (const Statistics::Counts& length : lengths->second)
    sequences += Statistics{length}.count("sequences");
  const bool is_finished = statistics.flags.contains("finished") && statistics.flags.at("finished");
  return fmt::format("Solved for {} of up to {}, with {}; that search {}.",
                     counted(sequences, "sequence"), counted(lengths->second.size(), "event"),
                     counted(statistics.count("divergences"), "divergence"),
                     is_finished ? "is complete" : "could go on");
}

}  // namespace

Concolic::Concolic(const StrategyContext& context)
    : shared_(context.shared), is_alone_(context.is_alone), search_(settings_in(context)) {}

std::unique_ptr<WalkObserver> Concolic::observe_walk() {
  return std::make_unique<ScreenObserver>(start_screens_);
}

void Concolic::explore(Episode& episode, Random& random) {
  if (is_alone_) start_from_launch(episode);
  if (!episode.running() || start_from_a_screen(episode)) return;
  if (const std::optional<Search::Task> task = search_.take(episode.trace().sequence))
    run(*task, episode, random);
}

void Concolic::start_from_launch(const Episode& episode) {
  const std::scoped_lock lock(mutex_);
  const Sequence& start = episode.trace().sequence;
  const auto is_the_same = [&](const Sequence& other) {
    return other.starts_like(start) && other.events == start.events;
  };
  if (std::ranges::any_of(launches_, is_the_same)) return;
  launches_.push_back(start);
  if (episode.running()) search_.start_from(start, episode.screen(), episode.state());
}

// Returns whether there was one.
bool Concolic::start_from_a_screen(Episode& episode) {
  const std::optional<Trace> prefix = start_screens_.take(episode.trace().sequence);
  if (!prefix) return false;
  episode.reach(with_short_approach(*prefix, episode.length(), prefix->length(), kept_steps,
                                    &StateHashes::state),
                skip_misses);
  if (episode.running())
    search_.start_from(episode.trace().sequence, episode.screen(), episode.state());
  return true;
}

void Concolic::run(const Search::Task& task, Episode& episode, Random& random) {
  // The user's own steps are among these, so they are not looked for again.
  const std::span<const Event> start = task.expansion->prefix->start->events;
  const auto give = [&](const Event& event) { return episode.give(event).result; };
  Step step{episode.reach(start.subspan(episode.length()), stop_at_a_miss, give).result};

  const std::vector<Event> events = task.events();
  std::vector<PathTrace> path_traces;
  bool is_incomplete = false;
  std::uint32_t given = 0;
  for (; given < events.size() && step.result == StepResult::taken; ++given) {
    const bool is_last = given + 1 == events.size();
    const Screen screen = is_last ? episode.screen() : Screen();
    const ScreenState state = is_last ? episode.state() : ScreenState();
    step = episode.perform(events[given], {given + 1, is_last});
    if (step.path_trace) path_traces.push_back(*step.path_trace);
    is_incomplete = is_incomplete || (step.path_trace && step.path_trace->incomplete);
    if (is_last && step.path_trace && !is_incomplete && events.size() == 1)
      share(events[given], screen, state, *step.path_trace);
  }
  if (given < events.size() || !step.path_trace) {
    // A task that the budget has cut short stays open, so the search is not said to be complete.
    if (step.result != StepResult::refused || episode.is_swamped())
      give_up(task, step.result, random);
    return;
  }
  if (!is_incomplete || !search_.repeat(task)) {
    const bool goes_on = episode.running();
    search_.finish(task,
                   {std::move(path_traces), step.new_code, goes_on ? &episode.screen() : nullptr,
                    goes_on ? &episode.state() : nullptr});
  }
  if (step.new_code && !is_alone_) {
    // The corpus takes only what has a step after it.
    const std::size_t length = episode.length();
    episode.perform(Event::wait(0));
    shared_.corpus.add(episode.trace(), {length});
  }
}

void Concolic::give_up(Search::Task task, StepResult result, Random& random) {
  const symbolic::Extents& extents = task.expansion->move.extents();
  // A first try may have been at a view that the user keeps out of.
  if (result == StepResult::missed && !task.goal && !extents.empty()) {
    for (const auto& [name, extent] : extents) task.values[name] = random.between(0, extent - 1);
    if (search_.repeat(task)) return;
  }
  search_.abandon(task, result != StepResult::lost);
}

// A touch that changed nothing, wherever in its view it was, is of no use to the others either.
void Concolic::share(const Event& last, const Screen& screen, const ScreenState& state,
                     const PathTrace& path_trace) {
  if (!path_trace.writes.empty() || path_trace.stored_input || last.points.empty() ||
      std::ranges::any_of(path_trace.decisions, &PathTrace::Decision::in_apk))
    return;
  const std::optional<NodeRef> node = node_at(screen, last.points.front());
  const ActionKind kind = last.kind == EventKind::tap ? ActionKind::tap : ActionKind::touch;
  for (std::size_t index = 0; node && index < state.actions.size(); ++index) {
    if (state.actions[index].kind == kind && state.actions[index].node == node)
      shared_.graph.note_read_only(state, index);
  }
}

bool Concolic::is_finished() {
  if (!is_alone_) return !search_.has_tasks() && !start_screens_.has_any();
  const std::scoped_lock lock(mutex_);
  return !launches_.empty() && search_.is_finished();
}

StrategyPlugin concolic_plugin() {
  using enum StrategyOption::Form;
  return {.name = "concolic",
          .share = 0.2,
          .role = StrategyPlugin::Role::assists,
          .needs = {.path_traces = true},
          .options = {depth_option(),
                      {"--moves", words, {"taps", "drags", "text", "keys"}},
                      {"--without", words, {"pruning"}}},
          .make = make_strategy<Concolic>,
          .summary = summary_of};
}

}  // namespace capuchin
