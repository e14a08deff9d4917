#pragma once

#include "search/episode.h"

namespace capuchin {

// Lets a strategy learn from the walks of all strategies. Each walk has observers of its own.
class WalkObserver {
 public:
  virtual ~WalkObserver() = default;

  // One of the screen's actions is about to be taken.
  virtual void before_action(const Episode& /*episode*/) {}
  // The action's first event has been taken, as the trace's last step and no other.
  virtual void after_first_event(const Episode& /*episode*/) {}
  // An action, or other events, have come to that.
  virtual void after_events(const Step& /*step*/) {}
  // A long walk is about to choose its next action. The observer may take steps of its own first.
  virtual void between_actions(Episode& /*episode*/) {}
};

}  // namespace capuchin
