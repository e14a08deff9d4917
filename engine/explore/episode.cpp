#include "explore/episode.h"

#include <utility>

#include "explore/script.h"
#include "model/faithful.h"
#include "model/selector.h"
#include "oracle/crash_oracle.h"

namespace capuchin {

void Step::add(Step later) {
  result = later.result;
  new_code = new_code || later.new_code;
  if (later.pending_millis) pending_millis = later.pending_millis;
  std::ranges::move(later.comparisons, std::back_inserter(comparisons));
  consulted.merge(later.consulted);
  declined = declined || later.declined;
  turned_busy = turned_busy || later.turned_busy;
  if (later.record) record = std::move(later.record);
}

Episode::Episode(const Job& job, const Sequence& start, std::string_view strategy)
    : job_(job),
      strategy_(strategy),
      writer_(start),
      limits_(job.device.limits()),
      triggers_(job.reactions.size()) {
  observe([&] { return job_.device.install(start); });
}

Step Episode::give(const Event& event) {
  Step step{running() ? StepResult::taken : StepResult::refused};
  for (int given = 0; step.result == StepResult::taken; ++given) {
    const std::optional<Event> part = next_part(event, screen_, given);
    if (!part) break;
    const std::optional<Event> aimed = aim(*part, screen_);
    if (!aimed || !job_.device.permits(*aimed)) return {StepResult::missed, step.new_code};
    writer_.add(*aimed, state_);
    is_users_way_ =
        is_users_way_ && aimed->kind != EventKind::call && aimed->intent.component.empty();
    if (watch_) job_.device.watch(*watch_);
    watch_.reset();
    step.add(observe([&] { return job_.device.perform(*aimed); }));
  }
  return step;
}

// A screen must go away before it counts as appearing again.
const Reaction* Episode::due_reaction() {
  for (std::size_t index = 0; index < triggers_.size(); ++index) {
    const Reaction& reaction = job_.reactions[index];
    Trigger& trigger = triggers_[index];
    const bool matches = !reaction.screen || reaction.screen->matches(screen_);
    const bool matched = std::exchange(trigger.matched, matches);
    if (matches && !matched && trigger.runs++ < reaction.times) return &reaction;
  }
  return nullptr;
}

Step Episode::react() {
  Step step{result_};
  while (running()) {
    if (const Reaction* reaction = due_reaction()) {
      job_.rule_log->note_match(reaction->name);
      const std::string problem = run_script(reaction->steps, *this, step);
      if (problem.empty()) continue;
      job_.rule_log->note_failure(reaction->name, {problem, screen_, trace().sequence});
      if (reaction->essential) throw Error(problem);
    } else if (doubted_) {
      step.add(give(Event::wait(assertion_patience_millis)));
    } else {
      break;
    }
  }
  step.result = result_;
  return step;
}

Step Episode::perform(const Event& event) {
  Step step = give(event);
  if (step.result == StepResult::taken) step.add(react());
  // Not in give(), since the user's own steps are always taken to their end.
  if (is_swamped() && running()) result_ = StepResult::refused;
  return step;
}

Step Episode::perform(const Event& event, const Watch& watch) {
  watch_ = watch;
  Step step = perform(event);
  watch_.reset();
  return step;
}

Step Episode::perform(std::span<const Event> events) {
  Step step{StepResult::taken};
  for (const Event& event : events) {
    if (step.result == StepResult::taken) step.add(perform(event));
  }
  return step;
}

void Episode::report(const Crash& contrast, std::size_t length, std::size_t first,
                     std::size_t count) {
  Trace steps = trace();
  steps.cut_to(length);
  for (Event& event : std::span(steps.sequence.events).subspan(first, count)) event.inserted = true;
  add_crash(symptom_of(contrast, job_.code, ""), steps);
}

void Episode::add_crash(const Symptom& symptom, const Trace& steps) {
  constexpr std::size_t gain_of_a_bug = 5;
  // Most crashes after a forced step are no bugs.
  if (job_.discoveries.add_crash(symptom, steps, strategy_, job_.number))
    gain_ += steps.sequence.is_forced() ? 1 : gain_of_a_bug;
}

Census Episode::census() {
  Census census;
  try {
    if (running()) census = job_.device.census();
  } catch (const DeviceLost&) {
    result_ = StepResult::lost;  // the device has counted it under its limits
  }
  const auto is_out_of_reach = [this](NodeRef ref) {
    return ref.window >= screen_.windows.size() || !screen_.windows[ref.window].touchable ||
           ref.node >= screen_.windows[ref.window].nodes.size();
  };
  std::erase_if(census.holds, [&](const Census::Hold& hold) { return is_out_of_reach(hold.view); });
  std::erase_if(census.virtual_nodes, is_out_of_reach);
  return census;
}

void Episode::note_load(bool is_busy, Step& step) {
  step.turned_busy = !std::exchange(is_busy_, is_busy) && is_busy;
  was_idle_ = was_idle_ || !is_busy;
  fruitless_busy_events_ = is_busy && was_idle_ && !step.new_code ? fruitless_busy_events_ + 1 : 0;
}

std::vector<std::string> Episode::new_limits() {
  const Limits before = std::exchange(limits_, job_.device.limits());
  std::vector<std::string> met;
  for (const auto& [what, count] : limits_.counts()) {
    const auto known = before.counts().find(what);
    if (known == before.counts().end() || known->second < count) met.push_back(what);
  }
  return met;
}

Step Episode::observe(const std::function<Observation()>& act) {
  result_ = StepResult::refused;
  if (!job_.budget.take()) return {result_};
  Step step;
  bool is_busy = false;
  try {
    Observation seen = act();
    step = {.pending_millis = seen.pending_millis,
            .comparisons = std::move(seen.comparisons),
            .consulted = std::move(seen.consulted),
            .declined = seen.call == CallResult::declined,
            .record = std::move(seen.record)};
    doubted_ = seen.doubted;
    is_busy = seen.busy;
    // The app was not let go where it meant to, so a crash may be of our making.
    if (!seen.barred.empty()) seen = {.barred = seen.barred};
    if (const std::optional<Crash> exit = take_exit(seen.crash))
      add_crash(symptom_of(*exit, job_.code, screen_.activity), trace());
    result_ = seen.crash || !seen.barred.empty() ? StepResult::crashed : StepResult::taken;
    if (seen.crash && seen.crash->limit.empty())
      add_crash(symptom_of(*seen.crash, job_.code, screen_.activity), trace());
    if (seen.met_limit) {
      job_.discoveries.add_limit(seen.crash ? screen_ : seen.screen,
                                 seen.crash && !seen.crash->limit.empty());
    }
    job_.discoveries.intents().add(screen_.activity, seen, trace());
    screen_ = std::move(seen.screen);
    state_ = state_of(screen_);
    page_ = job_.discoveries.add_screen(screen_, state_, trace(), page_);
    if (is_users_way_ && page_) {
      job_.discoveries.add_users_step(*page_, screen_, state_,
                                      seen.met_limit ? new_limits() : std::vector<std::string>(),
                                      seen.crash ? seen.crash->limit : "");
    }
  } catch (const DeviceLost&) {
    result_ = StepResult::lost;  // the device has counted it under its limits
  }
  step.result = result_;
  step.new_code = job_.discoveries.add_probes(job_.device.probes(), trace().sequence.has_call());
  gain_ += step.new_code ? 1 : 0;
  note_load(is_busy, step);
  return step;
}

}  // namespace capuchin
