#include <algorithm>

#include "model/events/interruption.h"
#include "oracles/data_loss/loss_detector.h"
#include "oracles/oracle.h"

namespace capuchin {
namespace {

bool ends_in_interruption(const Sequence& steps) {
  const auto [position, count] = inserted_range_in(steps.events);
  if (position + count != steps.events.size()) return false;
  std::vector<Event> inserted(steps.events.end() - static_cast<std::ptrdiff_t>(count),
                              steps.events.end());
  for (Event& event : inserted) event.inserted = false;
  return std::ranges::any_of(
      interruptions_of(steps.device), [&](const LifecycleInterruption& each) {
        return inserted == std::vector{each.leaves, each.returns, Event::wait(recovery_millis)};
      });
}

class DataLossOracle : public Oracle {
 public:
  Words words() const override {
    return {"Data loss", "case of data loss", "cases of data loss",
            "A rotation or the like takes away what the user had."};
  }

  std::string identity(const Evidence& evidence) const override { return diff_identity(evidence); }

  Severity severity(const Violation& loss, const Sequence& /*steps*/) const override {
    return is_lost_window(loss) ? Severity::note : Severity::warning;
  }

  std::string_view doubt(const Violation& loss) const override {
    return is_lost_window(loss) ? "it replayed, but the app may mean it so" : "";
  }

  std::optional<Sequence> control_for(const Sequence& steps) const override {
    if (!ends_in_interruption(steps)) return std::nullopt;
    Sequence calm = without_inserted(steps);
    calm.events.push_back(Event::wait(2 * recovery_millis));
    return calm;
  }

  std::optional<Mismatch> recheck(const Sequence& steps, const ScreenTrace& taken,
                                  const RunSteps& run) const override {
    const std::size_t position = inserted_range_in(steps.events).position;
    LossDetector detector;
    for (std::size_t step = 0; step <= position; ++step) detector.see_next(taken.screens[step]);
    if (!detector.lost(taken.screens[position], taken.screens.back())) return std::nullopt;
    const std::optional<ScreenTrace> calm = run(control_for(steps).value());
    const auto loss =
        calm ? detector.lost(calm->screens.back(), taken.screens.back()) : std::nullopt;
    return loss ? std::optional(Mismatch{*loss, steps.events.size()}) : std::nullopt;
  }
};

}  // namespace

const Oracle& data_loss_oracle() {
  static const DataLossOracle oracle;
  return oracle;
}

}  // namespace capuchin
