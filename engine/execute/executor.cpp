#include "execute/executor.h"

#include <algorithm>
#include <utility>

#include "oracles/oracle.h"
#include "oracles/signature.h"
#include "screen/faithful.h"
#include "screen/selector.h"

namespace capuchin {

StepResult Executor::install(const Sequence& start) {
  writer_ = TraceWriter(start);
  act(nullptr, [&] { return device_.install(start); });
  return result_;
}

StepResult Executor::step(const Event& event) {
  if (!running()) return StepResult::refused;
  for (int given = 0; running(); ++given) {
    const std::optional<Event> part = next_part(event, screen(), given);
    if (!part) break;
    const auto aimed = aim(names_targets_ ? with_target(*part, screen()) : *part, screen());
    if (!aimed || !device_.permits(*aimed)) return StepResult::missed;
    writer_.add(*aimed, state_);
    act(&*aimed, [&] { return device_.perform(*aimed); });
  }
  return result_;
}

Reached Executor::reach(std::span<const Event> prefix, MissPolicy policy,
                        const Stepper& take) const {
  Reached reached;
  int misses = 0;
  for (const Event& event : prefix) {
    const std::optional<StepResult> result = running() ? take(event) : StepResult::refused;
    reached.result = result.value_or(reached.result);
    if (result) misses = result == StepResult::missed ? misses + 1 : 0;
    if (misses > policy.tolerated || result >= StepResult::lost) break;
    ++reached.steps;
    if (result == StepResult::crashed) break;
  }
  return reached;
}

void Executor::act(const Event* part, const std::function<Observation()>& ask_device) {
  result_ = StepResult::refused;
  Observation seen;
  try {
    if (!observer_.before_step(part)) return;
    seen = ask_device();
    // The app was not let go where it meant to, so a crash may be of our making.
    if (!seen.barred.empty()) seen = {.barred = seen.barred};
    result_ = seen.crash || !seen.barred.empty() ? StepResult::crashed : StepResult::taken;
    if (seen.crash) limit_ = seen.crash->limit;
  } catch (const DeviceLost& lost) {
    seen.screen = screen();
    result_ = StepResult::lost;
    limit_ = lost.what();
  }
  const Screen before = std::exchange(seen_, std::move(seen)).screen;
  state_ = state_of(screen());
  signatures_.clear();
  if (result_ != StepResult::lost) consult_oracles(before);
  observer_.after_step(before);
}

void Executor::consult_oracles(const Screen& before) {
  std::vector<Violation> violations = seen_.violations;
  for (const FindingKind kind : finding_kinds) {
    if (auto found = oracle_for(kind).observe(before, seen_))
      violations.push_back(std::move(*found));
  }
  for (const Violation& violation : violations) {
    const bool ends = oracle_for(violation.kind).ends_the_episode();
    if (ends) result_ = StepResult::crashed;
    signatures_.insert(ends ? signatures_.begin() : signatures_.end(),
                       signature_of(violation, code_, before.activity));
  }
}

}  // namespace capuchin
