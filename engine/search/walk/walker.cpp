#include "search/walk/walker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "screen/splash.h"
#include "search/walk/forms.h"

namespace capuchin {
namespace {

// Longer episodes reach deeper states, but their crashes cost more to minimize.
constexpr std::size_t max_walk_length = 400;
// A walk ends after some number of events in this range that brought nothing new.
constexpr int least_stale_limit = 40;
constexpr int most_stale_limit = 120;

constexpr double fill_form_chance = 0.6;
constexpr double follow_up_chance = 0.2;
constexpr double submit_chance = 0.6;
constexpr double ask_again_chance = 0.7;
constexpr double await_splash_chance = 0.8;

}  // namespace

Walker::Walker(SharedState& shared, Episode& episode, Random& random)
    : graph_(shared.graph),
      episode_(episode),
      random_(random),
      actor_(shared, episode, random),
      unlocker_(shared, episode, actor_, random),
      start_(episode.length()),
      stale_limit_(random.between(least_stale_limit, most_stale_limit)) {}

bool Walker::going() const {
  return episode_.running() && episode_.length() - start_ < max_walk_length &&
         actor_.staleness() < stale_limit_;
}

void Walker::advance() {
  if (episode_.screen().owner == ScreenOwner::other_app) {
    // What comes of an answer depends on who asked, which the graph cannot see from here.
    const bool is_request = episode_.state().hashes.screen_kind == ScreenKind::request;
    wander(1);
    if (is_request && random_.chance(ask_again_chance)) ask_again();
    return;
  }
  if (await_splash() || unlocker_.unlock() || fill_form()) return;
  ActionScores scores = graph_.scores(episode_.state());
  if (scores.onward) {
    actor_.take(*scores.onward);
    return;
  }
  // Mostly the best, but not in an order that repeats from one episode to the next.
  for (double& score : scores.score) score = score * score * score;
  const std::size_t chosen = random_.weighted(scores.score);
  if (actor_.run_trial(chosen)) return;
  const bool is_typing = actions()[chosen].kind == ActionKind::type;
  const bool is_choice = is_typing || makes_a_choice(actions()[chosen]);
  const std::string activity = episode_.screen().activity;
  // Only an equal state invites a repeat, so the index stays the same.
  while (actor_.take(chosen).invites_repeat && going()) continue;
  if (is_typing) maybe_submit();
  if (is_choice && is_plainly_in(activity) && random_.chance(follow_up_chance)) follow_up();
}

// After a refusal, takes the step that led to the request once more, and grants it.
void Walker::ask_again() {
  const std::vector<Event>& events = episode_.trace().sequence.events;
  if (!going() || events.size() < 2 || events.back() != Event::press(keycode::back)) return;
  const Event asking = events[events.size() - 2];
  if (asking.target && actor_.perform({&asking, 1}) == StepResult::taken &&
      episode_.state().hashes.screen_kind == ScreenKind::request)
    actor_.perform(std::array{Event::accept()});
}

// When the app is opened again, mostly waits as the episode did at first. Returns whether it did.
bool Walker::await_splash() {
  const Trace& trace = episode_.trace();
  if (trace.length() == 0 || trace.sequence.events.back().kind != EventKind::launch) return false;
  const Event first = trace.sequence.events.front();
  return first.kind == EventKind::wait &&
         trace.hashes.front().layout == episode_.state().hashes.layout &&
         may_be_splash(episode_.screen(), episode_.state()) &&
         random_.chance(await_splash_chance) && actor_.perform({&first, 1}) == StepResult::taken;
}

void Walker::maybe_submit() {
  if (!going() || !random_.chance(submit_chance)) return;
  const auto index = submitting_action(episode_.state(), episode_.screen(), random_);
  if (!index || !random_.chance(std::sqrt(graph_.harmlessness(episode_.state())[*index]))) return;
  if (!actor_.run_trial(*index)) actor_.take(*index);
}

// A setting often does its harm on the screen that one returns to.
void Walker::follow_up() {
  for (int backs = random_.between(1, 3); backs > 0 && going(); --backs) {
    const auto back = std::ranges::find(actions(), ActionKind::back, &Action::kind);
    if (back == actions().end()) break;
    actor_.take(static_cast<std::size_t>(back - actions().begin()));
  }
  wander(random_.between(2, 4));
}

void Walker::wander(int steps) {
  for (; steps > 0 && going(); --steps) {
    if (await_splash() || unlocker_.unlock() || fill_form()) continue;
    std::vector<double> weights = graph_.harmlessness(episode_.state());
    for (std::size_t index = 0; index < weights.size(); ++index) {
      weights[index] *= actions()[index].prior;
    }
    actor_.take(random_.weighted(weights));
  }
}

// On coming to a form, may fill in its empty fields. Returns whether it did.
bool Walker::fill_form() {
  const auto fields = std::ranges::count(actions(), ActionKind::type, &Action::kind);
  const Fingerprint form = fingerprint(episode_.screen().activity, fields);
  if (std::exchange(last_form_, form) == form || fields == 0) return false;
  if (!random_.chance(fill_form_chance)) return false;

  std::vector<Fingerprint> empty_fields;
  for (const Action& action : actions()) {
    if (action.kind == ActionKind::type && action.node->in(episode_.screen()).text.empty()) {
      empty_fields.push_back(action.key);
    }
  }
  bool typed = false;
  for (const Fingerprint key : empty_fields) {
    const auto field = std::ranges::find(actions(), key, &Action::key);
    if (!going() || field == actions().end()) break;
    const auto index = static_cast<std::size_t>(field - actions().begin());
    if (!random_.chance(graph_.harmlessness(episode_.state())[index])) continue;
    actor_.take(index);
    typed = true;
  }
  if (typed) maybe_submit();
  return typed;
}

bool Walker::makes_a_choice(const Action& action) const {
  if (action.kind != ActionKind::tap) return false;
  const Screen& screen = episode_.screen();
  return screen.windows[action.node->window].kind != WindowKind::activity ||
         action.node->in(screen).has(Node::checkable);
}

// Whether that activity is in front, with no dialog or menu over it.
bool Walker::is_plainly_in(const std::string& activity) const {
  const Screen& screen = episode_.screen();
  return screen.activity == activity && !screen.windows.empty() &&
         screen.windows.back().kind == WindowKind::activity;
}

void walk_on(SharedState& shared, Episode& episode, Random& random,
             const std::function<bool()>& is_done) {
  Walker walker(shared, episode, random);
  while (walker.going() && !is_done()) walker.advance();
  walker.actor().finish();
}

}  // namespace capuchin
