#include "explore/episode.h"

#include "model/selector.h"
#include "oracle/crash_oracle.h"

namespace capuchin {

Episode::Episode(const Job& job, Sequence start, std::string_view strategy)
    : job_(job), strategy_(strategy), trace_{.sequence = std::move(start)} {
  observe([this] { return job_.device.install(trace_.sequence.entry, trace_.sequence.seed); });
}

Step Episode::perform(const Event& event) {
  if (!running()) return {StepResult::refused};
  const std::optional<Event> aimed = aim(event, screen_);
  if (!aimed) return {StepResult::missed};
  trace_.sequence.events.push_back(*aimed);
  trace_.places.push_back(state_.place);
  return observe([&] { return job_.device.perform(*aimed); });
}

Step Episode::observe(const std::function<Observation()>& act) {
  result_ = StepResult::refused;
  if (!job_.budget.take()) return {result_};
  try {
    Observation seen = act();
    result_ = seen.crash ? StepResult::crashed : StepResult::taken;
    if (seen.crash && seen.crash->limit.empty()) {
      job_.discoveries.add_crash(symptom_of(*seen.crash, job_.code, screen_.activity), trace_,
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
  return {result_, job_.discoveries.add_probes(job_.device.probes())};
}

}  // namespace capuchin
