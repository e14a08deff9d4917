#include "search/walk/actor.h"

#include <array>

#include "oracles/rare_input.h"
#include "search/input/action_event.h"
#include "search/input/strokes.h"

namespace capuchin {
namespace {

// By the time that a tap has ended, a little of what was measured has passed.
constexpr std::uint32_t input_millis = 20;
// Any sooner, and an interruption would overtake the click itself.
constexpr std::uint32_t least_gap_millis = 10;
// An app counts as quiet although work is due later than this.
constexpr std::uint32_t awaited_millis = 1000;

std::vector<Event> interruption(std::uint32_t number, const Screen& screen) {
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
  for (const auto& observer : observers_) observer->before_action(episode_);
  const ScreenState before = episode_.state();
  const Action& action = before.actions[index];
  const std::vector<Event> events = events_for(action, episode_, shared_, random_);
  if (action.kind == ActionKind::type) field_of_text_[events.front().text] = action.key;

  const std::size_t length = episode_.length();
  Step step = episode_.perform(events.front());
  const bool began = step.result == StepResult::taken;
  if (began && episode_.length() == length + 1) {
    for (const auto& observer : observers_) observer->after_first_event(episode_);
  }
  if (began) step.add(episode_.perform(std::span(events).subspan(1)));
  if (began && step.result == StepResult::missed) step.result = StepResult::taken;
  learn(step);
  if (step.turned_busy) last_heavy_action_ = {before, index};
  const Outcome outcome = shared_.graph.record(before, index, step, episode_.state());
  staleness_ = outcome.is_news ? 0 : staleness_ + 1;
  return outcome;
}

bool Actor::run_trial(std::size_t index) {
  if (const auto setting = shared_.graph.take_setting(episode_.state(), index)) {
    run_under_other(*setting, index);
    return true;
  }
  const std::optional<Race> race = shared_.graph.take_race(episode_.state(), index);
  if (race) run_race(index, *race);
  return race.has_value();
}

void Actor::run_under_other(Setting setting, std::size_t index) {
  std::vector<Event> events =
      events_for(episode_.state().actions[index], episode_, shared_, random_);
  SettingsChange change;
  if (setting == Setting::ringer) {
    change.do_not_disturb = true;
  } else {
    const DeviceSettings& phone = episode_.trace().sequence.device;
    const bool starts_online = phone.network || phone.provisions.simulated_internet;
    change.network = starts_online ? NetworkKind::none : NetworkKind::wifi;
  }
  events.insert(events.begin(), Event::configure(change));
  perform(events);
}

void Actor::run_race(std::size_t index, Race race) {
  const Screen& screen = episode_.screen();
  std::vector<Event> events =
      events_for(episode_.state().actions[index], episode_, shared_, random_);
  const std::uint32_t window = race.pending_millis - std::min(race.pending_millis, input_millis);
  const std::uint32_t earliest = window > human_gap_millis ? human_gap_millis : least_gap_millis;
  events.back().settle_millis = std::max(earliest, random_.chance(0.5) ? 0 : window / 2);
  std::vector<Event> between = interruption(race.earlier_races, screen);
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
  event.approximate = shared_.approximate;
  event.text = std::move(text);
  field_of_text_[event.text] = action.key;
  perform({&event, 1});
}

Reached Actor::reach(std::span<const Event> prefix, MissPolicy policy) {
  return episode_.reach(prefix, policy,
                        [this](const Event& event) { return perform({&event, 1}); });
}

void Actor::yield_to_observers() {
  for (const auto& observer : observers_) observer->between_actions(episode_);
}

void Actor::learn(const Step& step) {
  for (const auto& observer : observers_) observer->after_events(step);
  if (step.new_code) fruitful_.push_back(episode_.length());
  for (const Comparison& comparison : step.comparisons) {
    const auto field = field_of_text_.find(comparison.typed);
    if (field == field_of_text_.end()) continue;
    const Event& last = episode_.trace().sequence.events.back();
    const std::optional<Event> check =
        last.kind == EventKind::type ? std::nullopt : std::optional(last);
    for (auto added = shared_.values.learn(field->second, comparison, check); added > 0; --added) {
      shared_.graph.renew(field->second);
    }
  }
}

void Actor::finish() {
  shared_.corpus.add(episode_.trace(), fruitful_);
  if (!episode_.is_swamped() || !last_heavy_action_) return;
  const auto& [state, index] = *last_heavy_action_;
  shared_.graph.record(state, index, {StepResult::crashed}, state);
}

}  // namespace capuchin
