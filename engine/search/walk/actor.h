#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/random.h"
#include "search/episode.h"
#include "search/shared_state.h"

namespace capuchin {

// Acts in an episode, and adds all that comes of it to the shared knowledge.
class Actor {
 public:
  Actor(SharedState& shared, Episode& episode, Random& random)
      : shared_(shared), episode_(episode), random_(random) {
    // What the app does while a server fails is no model of what it should do.
    if (shared.make_observers && !episode.trace().sequence.has_fault())
      observers_ = shared.make_observers();
  }

  // `index` counts among the present screen's actions.
  Outcome take(std::size_t index);

  // Takes the action in a way that is due, if any is: under another value of a setting that it
  // consults, or with an interruption while the work that it starts is pending. Returns whether it
  // did.
  bool run_trial(std::size_t index);

  // For events that are no action of the model.
  StepResult perform(std::span<const Event> events);
  Reached reach(std::span<const Event> prefix, MissPolicy policy);
  // Lets the observers take steps of their own.
  void yield_to_observers();

  // These two are for the field that the action types into. They are no actions of the model.
  void focus(std::size_t index);
  void type(std::size_t index, std::string text);

  // Adds the episode to the corpus, if it reached new code; and blames the action that swamped it.
  void finish();

  // The events since the last that brought anything new.
  int staleness() const { return staleness_; }

 private:
  void run_race(std::size_t index, Race race);
  void run_under_other(Setting setting, std::size_t index);

  void learn(const Step& step);

  SharedState& shared_;
  Episode& episode_;
  Random& random_;
  std::vector<std::unique_ptr<WalkObserver>> observers_;
  int staleness_ = 0;
  std::optional<std::pair<ScreenState, std::size_t>> last_heavy_action_;
  std::vector<std::size_t> fruitful_;
  std::map<std::string, Fingerprint> field_of_text_;
};

}  // namespace capuchin
