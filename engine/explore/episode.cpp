#include "explore/episode.h"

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
}

Episode::Episode(const Job& job, const Sequence& start, std::string_view strategy)
    : job_(job), strategy_(strategy), writer_(start) {
  observe([&] { return job_.device.install(start); });
}

Step Episode::perform(const Event& event) {
  Step step{running() ? StepResult::taken : StepResult::refused};
  for (int given = 0; step.result == StepResult::taken; ++given) {
    const std::optional<Event> part = next_part(event, screen_, given);
    if (!part) break;
    const std::optional<Event> aimed = aim(*part, screen_);
    if (!aimed) return {StepResult::missed, step.new_code};
    writer_.add(*aimed, state_);
    step.add(observe([&] { return job_.device.perform(*aimed); }));
  }
  return step;
}

Step Episode::perform(std::span<const Event> events) {
  Step step{StepResult::taken};
  for (const Event& event : events) {
    if (step.result == StepResult::taken) step.add(perform(event));
  }
  return step;
}

Step Episode::observe(const std::function<Observation()>& act) {
  result_ = StepResult::refused;
  if (!job_.budget.take()) return {result_};
  Step step;
  try {
    Observation seen = act();
    step = {.pending_millis = seen.pending_millis,
            .comparisons = std::move(seen.comparisons),
            .consulted = std::move(seen.consulted)};
    result_ = seen.crash ? StepResult::crashed : StepResult::taken;
    if (seen.crash && seen.crash->limit.empty()) {
      job_.discoveries.add_crash(symptom_of(*seen.crash, job_.code, screen_.activity), trace(),
                                 strategy_, job_.number);
    }
    if (seen.met_limit) {
      job_.discoveries.add_limit(seen.crash ? screen_ : seen.screen,
                                 seen.crash && !seen.crash->limit.empty());
    }
    screen_ = std::move(seen.screen);
    state_ = state_of(screen_);
    job_.discoveries.add_screen(screen_, state_);
  } catch (const DeviceLost&) {
    result_ = StepResult::lost;  // the device has counted it under its limits
  }
  step.result = result_;
  step.new_code = job_.discoveries.add_probes(job_.device.probes());
  return step;
}

}  // namespace capuchin
