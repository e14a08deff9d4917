#include "explore/guided/actor.h"

#include <array>

#include "explore/action_event.h"
#include "explore/strokes.h"
#include "oracle/rare_input.h"

namespace capuchin {
namespace {

// By the time that a tap has ended, a little of what was measured has passed.
constexpr std::uint32_t input_millis = 20;
// Any sooner, and a disturbance would overtake the click itself.
constexpr std::uint32_t least_gap_millis = 10;
// An app counts as quiet although work is due later than this.
constexpr std::uint32_t awaited_millis = 1000;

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
  note_screen();
  const ScreenState before = episode_.state();
  const Action& action = before.actions[index];
  const std::vector<Event> events = events_for(action, episode_, knowledge_, random_);
  if (action.kind == ActionKind::type) field_of_text_[events.front().text] = action.key;

  const Screen shown = knowledge_.transitions ? episode_.screen() : Screen();
  const std::size_t length = episode_.length();
  Step step = episode_.perform(events.front());
  const bool began = step.result == StepResult::taken;
  if (knowledge_.transitions && began && episode_.length() == length + 1)
    knowledge_.transitions->add(shown, episode_.trace().sequence.events.back(), episode_.screen());
  if (began) step.add(episode_.perform(std::span(events).subspan(1)));
  if (began && step.result == StepResult::missed) step.result = StepResult::taken;
  learn(step);
  if (step.turned_busy) last_heavy_action_ = {before, index};
  const Outcome outcome = knowledge_.graph.record(before, index, step, episode_.state());
  staleness_ = outcome.is_news ? 0 : staleness_ + 1;
  return outcome;
}

bool Actor::run_trial(std::size_t index) {
  if (const auto setting = knowledge_.graph.take_setting(episode_.state(), index)) {
    run_under_other(*setting, index);
    return true;
  }
  const std::optional<Race> race = knowledge_.graph.take_race(episode_.state(), index);
  if (race) run_race(index, *race);
  return race.has_value();
}

void Actor::run_under_other(Setting setting, std::size_t index) {
  std::vector<Event> events =
      events_for(episode_.state().actions[index], episode_, knowledge_, random_);
  SettingsChange change;
  if (setting == Setting::ringer) {
    change.do_not_disturb = true;
  } else {
    change.network =
        episode_.trace().sequence.device.network ? NetworkKind::none : NetworkKind::wifi;
  }
  events.insert(events.begin(), Event::configure(change));
  perform(events);
}

void Actor::run_race(std::size_t index, Race race) {
  const Screen& screen = episode_.screen();
  std::vector<Event> events =
      events_for(episode_.state().actions[index], episode_, knowledge_, random_);
  const std::uint32_t window = race.pending_millis - std::min(race.pending_millis, input_millis);
  const std::uint32_t earliest = window > human_gap_millis ? human_gap_millis : least_gap_millis;
  events.back().settle_millis = std::max(earliest, random_.chance(0.5) ? 0 : window / 2);
  std::vector<Event> between = disturbance(race.earlier_races, screen);
  if (race.pending_millis > awaited_millis) between.front().settle_millis = race.pending_millis;
  events.insert(events.end(), between.begin(), between.end());
  perform(events);
}

StepResult Actor::perform(std::span<const Event> events) {
  const Step step = episode_.perform(events);
  learn(step);
  if (step.new_code) staleness_ = 0;
  return step.result;
}

void Actor::focus(std::size_t index) {
  const Action& action = episode_.state().actions[index];
  perform(std::array{strokes::on_node(EventKind::tap, action, episode_.screen())});
}

void Actor::type(std::size_t index, std::string text) {
  const Action& action = episode_.state().actions[index];
  Event event = strokes::on_node(EventKind::type, action, episode_.screen());
  event.approximate = knowledge_.tactics.approximate;
  event.text = std::move(text);
  field_of_text_[event.text] = action.key;
  perform({&event, 1});
}

void Actor::note_screen() {
  knowledge_.footholds.note_screen(episode_);
  if (!knowledge_.stakes || !can_be_disturbed(episode_.screen())) return;
  losses_.see(episode_.screen());
  knowledge_.stakes->note(losses_.main_stakes(), episode_.trace());
}

void Actor::learn(const Step& step) {
  knowledge_.footholds.note_step(step.new_code);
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

void Actor::finish() {
  knowledge_.stock.add(episode_.trace(), fruitful_);
  if (!episode_.is_swamped() || !last_heavy_action_) return;
  const auto& [state, index] = *last_heavy_action_;
  knowledge_.graph.record(state, index, {StepResult::crashed}, state);
}

}  // namespace capuchin
