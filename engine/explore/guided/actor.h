#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/random.h"
#include "explore/episode.h"
#include "explore/knowledge.h"
#include "oracle/loss_oracle.h"

namespace capuchin {

// Acts in an episode, and adds all that comes of it to the shared knowledge.
class Actor {
 public:
  Actor(Knowledge& knowledge, Episode& episode, Random& random)
      : knowledge_(knowledge), episode_(episode), random_(random) {}

  // `index` counts among the present screen's actions.
  Outcome take(std::size_t index);

  // Takes the action in a way that is due, if any is: under another value of a setting that it
  // consults, or with a disturbance while the work that it starts is pending. Returns whether it
  // did.
  bool run_trial(std::size_t index);

  // For events that are no action of the model.
  StepResult perform(std::span<const Event> events);

  // These two are for the field that the action types into. They are no actions of the model.
  void focus(std::size_t index);
  void type(std::size_t index, std::string text);

  // Puts the episode in stock, if it reached new code; and blames the action that swamped it.
  void finish();

  // The events since the last that brought anything new.
  int staleness() const { return staleness_; }

 private:
  void run_race(std::size_t index, Race race);
  void run_under_other(Setting setting, std::size_t index);
  void note_screen();
  void learn(const Step& step);

  Knowledge& knowledge_;
  Episode& episode_;
  Random& random_;
  LossOracle losses_;
  int staleness_ = 0;
  std::optional<std::pair<ScreenState, std::size_t>> last_heavy_action_;
  std::vector<std::size_t> fruitful_;
  std::map<std::string, Fingerprint> field_of_text_;
};

}  // namespace capuchin
