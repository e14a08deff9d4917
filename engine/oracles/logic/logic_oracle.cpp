#include "oracles/logic/effect_checker.h"
#include "oracles/oracle.h"

namespace capuchin {
namespace {

// Longer than any insertion takes, and enough for a clock to show another minute.
constexpr std::uint32_t long_pause_millis = 61'000;

class LogicOracle : public Oracle {
 public:
  Words words() const override {
    return {"Logic bug", "logic bug", "logic bugs",
            "A step loses its effect after steps that should not matter."};
  }

  std::string identity(const Evidence& evidence) const override { return diff_identity(evidence); }

  Severity severity(const Violation& /*violation*/, const Sequence& /*steps*/) const override {
    return Severity::warning;
  }

  std::string_view doubt(const Violation& /*violation*/) const override {
    return "the screens differ, but the app may mean it so";
  }

  std::optional<Sequence> control_for(const Sequence& steps) const override {
    return without_inserted(steps);
  }

  std::optional<Mismatch> recheck(const Sequence& steps, const ScreenTrace& taken,
                                  const RunSteps& run) const override {
    const InsertedRange inserted = inserted_range_in(steps.events);
    Sequence control = without_inserted(steps);
    if (control.events.size() + inserted.count != steps.events.size()) return std::nullopt;
    const std::optional<ScreenTrace> seed = run(control);
    if (!seed || !EffectChecker(*seed, {}).check(taken, inserted)) return std::nullopt;

    // Time and chance must not be what the insertion has changed.
    const auto pause = static_cast<std::ptrdiff_t>(inserted.position);
    control.events.insert(control.events.begin() + pause, Event::wait(long_pause_millis));
    ++control.seed;
    std::optional<ScreenTrace> later = run(control);
    if (!later) return std::nullopt;
    later->screens.erase(later->screens.begin() + pause);
    const auto volatile_views = volatile_views_between(seed->screens, later->screens);
    return volatile_views ? EffectChecker(*seed, *volatile_views).check(taken, inserted)
                          : std::nullopt;
  }
};

}  // namespace

const Oracle& logic_oracle() {
  static const LogicOracle oracle;
  return oracle;
}

}  // namespace capuchin
