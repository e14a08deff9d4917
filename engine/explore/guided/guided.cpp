#include "explore/guided/guided.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "explore/guided/actor.h"
#include "explore/guided/forms.h"
#include "explore/guided/revisit.h"
#include "explore/guided/unlocker.h"
#include "explore/splash.h"

namespace capuchin {
namespace {

// Longer episodes reach deeper states, but their crashes cost more to shorten.
constexpr std::size_t max_episode_length = 400;
// Shortening a loss takes each attempt twice. Later screens are left to the shortcuts of `disturb`.
constexpr std::size_t max_disturbed_length = 200;
// An episode ends after some number of events in this range that brought nothing new.
constexpr int least_patience = 40;
constexpr int most_patience = 120;
constexpr int patience_after_lead = 5;

constexpr double wander_chance = 0.02;
constexpr double fill_form_chance = 0.6;
constexpr double follow_up_chance = 0.2;
constexpr double submit_chance = 0.6;
constexpr double ask_again_chance = 0.7;
constexpr double await_splash_chance = 0.8;
constexpr double revisit_chance = 0.35;
// For each decision, until all that the app invites have been sent thrice; then a tenth.
constexpr double intent_chance = 0.015;
// The paper's bound for an execution with random choices.
constexpr std::size_t random_episode_length = 100;

// The decisions of one episode.
class Walk {
 public:
  Walk(Knowledge& knowledge, Episode& episode, Random& random)
      : knowledge_(knowledge),
        graph_(knowledge.graph),
        episode_(episode),
        random_(random),
        actor_(knowledge, episode, random),
        unlocker_(knowledge, episode, actor_, random),
        start_(episode.length()),
        patience_(random.between(least_patience, most_patience)) {}

  void run(std::atomic<std::size_t>& intents_sent) {
    if (!follow_lead() && episode_.running() && random_.chance(revisit_chance) &&
        revisit(knowledge_, episode_, actor_, random_))
      wander(random_.between(2, 10));
    while (going()) {
      check_for_losses();
      if (!going()) break;
      if (random_.chance(wander_chance)) {
        wander(random_.between(3, 12));
      } else if (!send_intent(intents_sent)) {
        advance();
      }
    }
    actor_.finish();
  }

  void run_until(const std::function<bool()>& is_done) {
    while (going() && !is_done()) advance();
    actor_.finish();
  }

  void run_at_random(std::atomic<std::size_t>& intents_sent) {
    for (std::size_t step = 0; episode_.running() && step < random_episode_length; ++step) {
      if (!send_intent(intents_sent)) actor_.take(random_.below(actions().size()));
    }
  }

 private:
  bool going() const {
    return episode_.running() && episode_.length() - start_ < max_episode_length &&
           actor_.staleness() < patience_;
  }

  // Once `disturb` is at work, since a check costs far less here than the way back to this screen.
  void check_for_losses() {
    if (knowledge_.disturber.has_begun() && episode_.length() <= max_disturbed_length)
      knowledge_.disturber.check(episode_, losses_, knowledge_.stakes);
  }

  // Returns whether there was one.
  bool follow_lead() {
    const std::vector<Event> events = knowledge_.leads.take(episode_.trace().sequence);
    for (const Event& event : events) actor_.perform({&event, 1});
    if (!events.empty()) patience_ = patience_after_lead;
    return !events.empty();
  }

  // Returns whether it did.
  bool send_intent(std::atomic<std::size_t>& intents_sent) {
    const std::vector<Intent>& intents = knowledge_.intents;
    const bool all_sent = intents_sent >= 3 * intents.size();
    if (intents.empty() || !random_.chance(all_sent ? intent_chance / 10 : intent_chance))
      return false;
    const Event event{.kind = EventKind::intent,
                      .intent = intents[intents_sent++ % intents.size()]};
    actor_.perform({&event, 1});
    return true;
  }

  const std::vector<Action>& actions() const { return episode_.state().actions; }

  void advance() {
    if (episode_.screen().owner == ScreenOwner::other_app) {
      // What comes of an answer depends on who asked, which the graph cannot see from here.
      const bool is_request = episode_.state().place.footing == Footing::request;
      wander(1);
      if (is_request && random_.chance(ask_again_chance)) ask_again();
      return;
    }
    if (await_splash() || unlocker_.unlock() || fill_form()) return;
    Prospects prospects = graph_.prospects(episode_.state());
    if (prospects.onward) {
      actor_.take(*prospects.onward);
      return;
    }
    // Mostly the best, but not in an order that repeats from one episode to the next.
    for (double& worth : prospects.worth) worth = worth * worth * worth;
    const std::size_t chosen = random_.weighted(prospects.worth);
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
  void ask_again() {
    const std::vector<Event>& events = episode_.trace().sequence.events;
    if (!going() || events.size() < 2 || events.back() != Event::press(keycode::back)) return;
    const Event asking = events[events.size() - 2];
    if (asking.target && actor_.perform({&asking, 1}) == StepResult::taken &&
        episode_.state().place.footing == Footing::request)
      actor_.perform(std::array{Event::accept()});
  }

  // When the app is opened again, mostly waits as the episode did at first. Returns whether it did.
  bool await_splash() {
    const Trace& trace = episode_.trace();
    if (trace.length() == 0 || trace.sequence.events.back().kind != EventKind::launch) return false;
    const Event first = trace.sequence.events.front();
    return first.kind == EventKind::wait &&
           trace.places.front().layout == episode_.state().place.layout &&
           may_be_splash(episode_.screen(), episode_.state()) &&
           random_.chance(await_splash_chance) && actor_.perform({&first, 1}) == StepResult::taken;
  }

  void maybe_submit() {
    if (!going() || !random_.chance(submit_chance)) return;
    const auto index = submitting_action(episode_.state(), episode_.screen(), random_);
    if (!index || !random_.chance(std::sqrt(graph_.harmlessness(episode_.state())[*index]))) return;
    if (!actor_.run_trial(*index)) actor_.take(*index);
  }

  // A setting often does its harm on the screen that one returns to.
  void follow_up() {
    for (int backs = random_.between(1, 3); backs > 0 && going(); --backs) {
      const auto back = std::ranges::find(actions(), ActionKind::back, &Action::kind);
      if (back == actions().end()) break;
      actor_.take(static_cast<std::size_t>(back - actions().begin()));
    }
    wander(random_.between(2, 4));
  }

  void wander(int steps) {
    for (; steps > 0 && going(); --steps) {
      if (await_splash() || unlocker_.unlock() || fill_form()) continue;
      std::vector<double> weights = graph_.harmlessness(episode_.state());
      for (std::size_t index = 0; index < weights.size(); ++index) {
        weights[index] *= actions()[index].promise;
      }
      actor_.take(random_.weighted(weights));
    }
  }

  // On coming to a form, may fill in its empty fields. Returns whether it did.
  bool fill_form() {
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

  bool makes_a_choice(const Action& action) const {
    if (action.kind != ActionKind::tap) return false;
    const Screen& screen = episode_.screen();
    return screen.windows[action.node->window].kind != WindowKind::activity ||
           action.node->in(screen).has(Node::checkable);
  }

  // Whether that activity is in front, with no dialog or menu over it.
  bool is_plainly_in(const std::string& activity) const {
    const Screen& screen = episode_.screen();
    return screen.activity == activity && !screen.windows.empty() &&
           screen.windows.back().kind == WindowKind::activity;
  }

  Knowledge& knowledge_;
  ScreenGraph& graph_;
  Episode& episode_;
  Random& random_;
  Actor actor_;
  Unlocker unlocker_;
  LossOracle losses_;
  std::size_t start_;
  int patience_;
  Fingerprint last_form_ = 0;
};

}  // namespace

void Guided::explore(Episode& episode, Random& random) {
  Walk walk(knowledge_, episode, random);
  knowledge_.tactics.random_choice ? walk.run_at_random(intents_sent_) : walk.run(intents_sent_);
}

void walk_on(Knowledge& knowledge, Episode& episode, Random& random,
             const std::function<bool()>& is_done) {
  Walk(knowledge, episode, random).run_until(is_done);
}

}  // namespace capuchin
