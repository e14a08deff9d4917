#include "search/input/script.h"

#include <fmt/core.h>

#include <algorithm>

#include "search/input/script_events.h"

namespace capuchin {
namespace {

constexpr std::uint32_t poll_millis = 1000;
constexpr int max_scrolls = 40;

bool is_visible(const ViewPattern& view, const Screen& screen) {
  return views_like(view, screen).size() > view.index ||
         std::ranges::any_of(screen.toasts,
                             [&](const std::string& toast) { return view.matches_text(toast); });
}

class Runner {
 public:
  Runner(Episode& episode, Step& sum) : episode_(episode), sum_(sum) {}

  std::string run(std::span<const ScriptStep> steps) {
    for (const ScriptStep& step : steps) {
      const std::string problem = take(step);
      if (!episode_.running()) break;
      if (!problem.empty() && !step.optional) return problem;
    }
    return {};
  }

 private:
  const Screen& screen() const { return episode_.screen(); }

  bool give(const Event& event) {
    sum_.add(episode_.give(event));
    return sum_.result != StepResult::missed;
  }

  template <typename Condition>
  bool await(const ScriptStep& step, Condition holds) {
    for (std::uint32_t waited = 0; !holds(); waited += poll_millis) {
      if (waited >= step.timeout_millis || !episode_.running()) return false;
      give(Event::wait(poll_millis));
    }
    return true;
  }

  bool bring_into_view(const ScriptStep& step, const ViewPattern& view) {
    for (int scrolls = 0; !is_visible(view, screen()) && episode_.running(); ++scrolls) {
      const std::optional<Event> scroll = scrolling(screen(), step.event.direction);
      if (scrolls == max_scrolls || !scroll || !give(*scroll)) break;
    }
    return await(step, [&] { return is_visible(view, screen()); });
  }

  std::string take(const ScriptStep& step) {
    using enum ScriptStep::Kind;
    const auto failure = [&](std::string_view what) {
      return fmt::format("the step at {} failed: {} {}", step.origin,
                         step.view ? step.view->words() : "its target", what);
    };
    constexpr auto absent = "is not on the screen";
    if (step.kind == block)
      return !step.only_on || step.only_on->matches(screen()) ? run(step.steps) : "";
    if (step.kind == act) {
      std::optional<Event> event;
      if (!await(step, [&] { return (event = event_for(step, screen())).has_value(); }) || !event)
        return failure(absent);
      return give(*event) ? "" : failure("is out of reach, or kept out of");
    }
    const ViewPattern& view = step.view.value();
    if (step.kind == scroll_to) return bring_into_view(step, view) ? "" : failure(absent);
    const bool wanted = step.kind == expect;
    if (await(step, [&] { return is_visible(view, screen()) == wanted; })) return {};
    return failure(wanted ? absent : "is still on the screen");
  }

  Episode& episode_;
  Step& sum_;
};

}  // namespace

std::string run_script(std::span<const ScriptStep> steps, Episode& episode, Step& sum) {
  return Runner(episode, sum).run(steps);
}

}  // namespace capuchin
