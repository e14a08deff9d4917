#include "search/episode.h"

#include <utility>

#include "oracles/signature.h"
#include "search/input/script.h"

namespace capuchin {

void Step::add(Step later) {
  result = later.result;
  new_code = new_code || later.new_code;
  if (later.pending_millis) pending_millis = later.pending_millis;
  std::ranges::move(later.comparisons, std::back_inserter(comparisons));
  consulted.merge(later.consulted);
  declined = declined || later.declined;
  turned_busy = turned_busy || later.turned_busy;
  if (later.path_trace) path_trace = std::move(later.path_trace);
}

Episode::Episode(const Job& job, const Sequence& start, std::string_view strategy)
    : job_(job),
      strategy_(strategy),
      executor_(job.device, job.code, *this),
      limits_(job.device.limits()),
      triggers_(job.reactions.size()) {
  executor_.install(start);
}

Step Episode::give(const Event& event, const std::function<void()>& after_part) {
  step_ = {};
  after_part_ = after_part;
  const StepResult result = executor_.step(event);
  if (result == StepResult::missed) return {result, step_.new_code};
  step_.result = result;
  return std::move(step_);
}

// A screen must go away before it counts as appearing again.
const Reaction* Episode::due_reaction() {
  for (std::size_t index = 0; index < triggers_.size(); ++index) {
    const Reaction& reaction = job_.reactions[index];
    Trigger& trigger = triggers_[index];
    const bool matches = !reaction.screen || reaction.screen->matches(screen());
    const bool matched = std::exchange(trigger.matched, matches);
    if (matches && !matched && trigger.runs++ < reaction.times) return &reaction;
  }
  return nullptr;
}

Step Episode::react() {
  Step step{last_result()};
  while (running()) {
    if (const Reaction* reaction = due_reaction()) {
      job_.rule_log->note_match(reaction->name);
      const std::string problem = run_script(reaction->steps, *this, step);
      if (problem.empty()) continue;
      job_.rule_log->note_failure(reaction->name, {problem, screen(), trace().sequence});
      if (reaction->essential) throw Error(problem);
    } else if (executor_.observation().doubted) {
      step.add(give(Event::wait(assertion_timeout_millis)));
    } else {
      break;
    }
  }
  step.result = last_result();
  return step;
}

Step Episode::perform(const Event& event) {
  Step step = give(event);
  if (step.result == StepResult::taken) step.add(react());
  // Not in give(), since the user's own steps are always taken to their end.
  if (is_swamped() && running()) executor_.stop(StepResult::refused);
  return step;
}

Step Episode::perform(const Event& event, const TraceRequest& trace_request) {
  trace_request_ = trace_request;
  Step step = perform(event);
  trace_request_.reset();
  return step;
}

Step Episode::perform(std::span<const Event> events) {
  Step sum;
  sum.result = reach(events, stop_at_a_miss, [&](const Event& event) {
                 sum.add(perform(event));
                 return sum.result;
               }).result;
  return sum;
}

Reached Episode::reach(std::span<const Event> prefix, MissPolicy policy, const Stepper& take) {
  return executor_.reach(
      prefix, policy, take ? take : [this](const Event& event) { return perform(event).result; });
}

void Episode::report(const Violation& violation, std::size_t length, std::size_t first,
                     std::size_t count) {
  Trace steps = trace();
  steps.cut_to(length);
  for (Event& event : std::span(steps.sequence.events).subspan(first, count)) event.inserted = true;
  add_violation(signature_of(violation, job_.code, ""), steps);
}

void Episode::add_violation(const Signature& signature, const Trace& steps) {
  constexpr std::size_t gain_of_a_bug = 5;
  // Most crashes after a forced step are no bugs.
  if (job_.discoveries.add_violation(signature, steps, strategy_, job_.number))
    gain_ += steps.sequence.is_forced() ? 1 : gain_of_a_bug;
}

LiveObjects Episode::live_objects() {
  LiveObjects live_objects;
  try {
    if (running()) live_objects = job_.device.live_objects();
  } catch (const DeviceLost&) {
    executor_.stop(StepResult::lost);  // the device has counted it under its limits
  }
  const auto is_out_of_reach = [this](NodeRef ref) {
    return ref.window >= screen().windows.size() || !screen().windows[ref.window].touchable ||
           ref.node >= screen().windows[ref.window].nodes.size();
  };
  std::erase_if(live_objects.holds,
                [&](const LiveObjects::Hold& hold) { return is_out_of_reach(hold.view); });
  std::erase_if(live_objects.virtual_nodes, is_out_of_reach);
  return live_objects;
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

bool Episode::before_step(const Event* part) {
  if (!job_.budget.take()) return false;
  if (part == nullptr) return true;
  is_users_way_ = is_users_way_ && part->kind != EventKind::call && part->intent.component.empty();
  if (trace_request_) job_.device.request_trace(*std::exchange(trace_request_, std::nullopt));
  return true;
}

void Episode::record_screen(const Screen& before) {
  const Observation& seen = executor_.observation();
  Discoveries& discoveries = job_.discoveries;
  if (seen.met_limit)
    discoveries.add_limit(seen.crash ? before : screen(), !executor_.limit().empty());
  discoveries.intents().add(before.activity, seen, trace());
  discoveries.requests().add(seen.exchanges, trace());
  if (running()) discoveries.routes().add(trace(), state().hashes);
  page_ = discoveries.add_screen(screen(), state(), trace(), page_);
  if (!is_users_way_ || !page_) return;
  discoveries.add_users_step(*page_, screen(), state(),
                             seen.met_limit ? new_limits() : std::vector<std::string>(),
                             executor_.limit());
}

void Episode::after_step(const Screen& before) {
  for (const Signature& signature : executor_.signatures()) add_violation(signature, trace());
  if (last_result() != StepResult::lost) record_screen(before);
  const Observation& seen = executor_.observation();
  Step step{
      .new_code = job_.discoveries.add_probes(job_.device.probes(), trace().sequence.has_call()),
      .pending_millis = seen.pending_millis,
      .comparisons = seen.comparisons,
      .consulted = seen.consulted,
      .declined = seen.call == CallResult::declined,
      .path_trace = seen.path_trace};
  gain_ += step.new_code ? 1 : 0;
  note_load(seen.busy, step);
  step_.add(std::move(step));
  if (after_part_ && running()) after_part_();
}

}  // namespace capuchin
