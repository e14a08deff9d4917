#include "explore/guided/guided.h"

#include <algorithm>
#include <utility>

#include "explore/action_event.h"

namespace capuchin {
namespace {

// Longer episodes reach deeper states, but their crashes cost more to shorten.
constexpr std::size_t max_episode_length = 400;
// An episode ends after some number of events in this range that brought nothing new.
constexpr int least_patience = 40;
constexpr int most_patience = 120;

constexpr double wander_chance = 0.02;
constexpr double fill_form_chance = 0.6;
constexpr double follow_up_chance = 0.2;

// The decisions of one episode.
class Walk {
 public:
  Walk(ScreenGraph& graph, Episode& episode, Random& random)
      : graph_(graph),
        episode_(episode),
        random_(random),
        patience_(random.between(least_patience, most_patience)) {}

  void run() {
    while (going()) {
      if (random_.chance(wander_chance)) {
        wander(random_.between(3, 12));
      } else {
        advance();
      }
    }
  }

 private:
  bool going() const {
    return episode_.running() && episode_.length() < max_episode_length && stale_ < patience_;
  }

  const std::vector<Action>& actions() const { return episode_.state().actions; }

  void advance() {
    if (episode_.screen().owner == ScreenOwner::other_app) {
      // What comes of an answer depends on who asked, which the graph cannot see from here.
      wander(1);
      return;
    }
    if (fill_form()) return;
    Prospects prospects = graph_.prospects(episode_.state());
    if (prospects.onward) {
      take(*prospects.onward);
      return;
    }
    // Mostly the best, but not in an order that repeats from one episode to the next.
    for (double& worth : prospects.worth) worth = worth * worth * worth;
    const std::size_t chosen = random_.weighted(prospects.worth);
    const bool is_choice = makes_a_choice(actions()[chosen]);
    const std::string activity = episode_.screen().activity;
    take(chosen);
    if (is_choice && is_plainly_in(activity) && random_.chance(follow_up_chance)) follow_up();
  }

  // A setting often does its harm on the screen that one returns to.
  void follow_up() {
    for (int backs = random_.between(1, 3); backs > 0 && going(); --backs) {
      const auto back = std::ranges::find(actions(), ActionKind::back, &Action::kind);
      if (back == actions().end()) break;
      take(static_cast<std::size_t>(back - actions().begin()));
    }
    wander(random_.between(2, 4));
  }

  void wander(int steps) {
    for (; steps > 0 && going(); --steps) {
      if (fill_form()) continue;
      std::vector<double> weights = graph_.prospects(episode_.state()).harmless;
      for (std::size_t index = 0; index < weights.size(); ++index) {
        weights[index] *= actions()[index].promise;
      }
      take(random_.weighted(weights));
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
      if (!random_.chance(graph_.prospects(episode_.state()).harmless[index])) continue;
      take(index);
      typed = true;
    }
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

  void take(std::size_t index) {
    const ScreenState before = episode_.state();
    Step step;
    for (const Event& event : events_for(before.actions[index], episode_.screen(), random_)) {
      const Step part = episode_.perform(event);
      step = {part.result, step.new_code || part.new_code};
      if (part.result != StepResult::taken) break;
    }
    stale_ = graph_.record(before, index, step, episode_.state()) ? 0 : stale_ + 1;
  }

  ScreenGraph& graph_;
  Episode& episode_;
  Random& random_;
  int patience_;
  int stale_ = 0;
  Fingerprint last_form_ = 0;
};

}  // namespace

void Guided::explore(Episode& episode, Random& random) { Walk(graph_, episode, random).run(); }

}  // namespace capuchin
