#include "explore/guided/actor.h"

#include "explore/action_event.h"

namespace capuchin {
namespace {

// By the time that a tap has ended, a little of what was measured has passed.
constexpr std::uint32_t input_millis = 20;

std::vector<Event> disturbance(std::uint32_t number, const Screen& screen) {
  const bool upright = screen.width <= screen.height;
  switch (number % 3) {
    case 0:
      return {Event::configure({.landscape = upright}), Event::configure({.landscape = false})};
    case 1:
      return {Event::press(keycode::home), Event::launch()};
    default:
      return {Event::press(keycode::back)};
  }
}

}  // namespace

Outcome Actor::take(std::size_t index) {
  const ScreenState before = episode_.state();
  const Action& action = before.actions[index];
  const std::vector<Event> events = events_for(action, episode_, knowledge_, random_);
  if (action.kind == ActionKind::type) field_of_text_[events.front().text] = action.key;

  Step step = episode_.perform(events.front());
  const bool began = step.result == StepResult::taken;
  if (began) step.add(episode_.perform(std::span(events).subspan(1)));
  if (began && step.result == StepResult::missed) step.result = StepResult::taken;
  learn(step);
  const Outcome outcome = knowledge_.graph.record(before, index, step, episode_.state());
  staleness_ = outcome.is_news ? 0 : staleness_ + 1;
  return outcome;
}

void Actor::run_race(std::size_t index, Race race) {
  const Screen& screen = episode_.screen();
  std::vector<Event> events =
      events_for(episode_.state().actions[index], episode_, knowledge_, random_);
  const std::uint32_t window = race.pending_millis - std::min(race.pending_millis, input_millis);
  events.back().settle_millis = random_.chance(0.5) ? 0 : window / 2;
  const std::vector<Event> between = disturbance(race.earlier_races, screen);
  events.insert(events.end(), between.begin(), between.end());
  perform(events);
}

StepResult Actor::perform(std::span<const Event> events) {
  const Step step = episode_.perform(events);
  learn(step);
  if (step.new_code) staleness_ = 0;
  return step.result;
}

void Actor::learn(const Step& step) {
  if (step.new_code) fruitful_.push_back(episode_.length());
  for (const Comparison& comparison : step.comparisons) {
    const auto field = field_of_text_.find(comparison.typed);
    if (field == field_of_text_.end()) continue;
    const Event& last = episode_.trace().sequence.events.back();
    const std::optional<Event> check =
        last.kind == EventKind::type ? std::nullopt : std::optional(last);
    for (auto added = knowledge_.values.learn(field->second, comparison, check); added > 0;
         --added) {
      knowledge_.graph.renew(field->second);
    }
  }
}

void Actor::finish() { knowledge_.stock.add(episode_.trace(), fruitful_); }

}  // namespace capuchin
