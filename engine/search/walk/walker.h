#pragma once

#include <functional>
#include <string>
#include <vector>

#include "search/walk/actor.h"
#include "search/walk/unlocker.h"

namespace capuchin {

// Takes the action that has been tried least, and goes to other screens when they offer more. Since
// a screen does not show all of an app's state, it also fills in forms, and looks at what a choice
// has done to the screens before it.
class Walker {
 public:
  Walker(SharedState& shared, Episode& episode, Random& random);

  // False once the episode has ended, the walk is long, or nothing new has turned up for a while.
  bool going() const;
  // Makes one decision, which may take several events.
  void advance();
  // Takes actions at random, but for those that are known to do harm or nothing.
  void wander(int steps);
  void set_stale_limit(int events) { stale_limit_ = events; }
  Actor& actor() { return actor_; }

 private:
  const std::vector<Action>& actions() const { return episode_.state().actions; }
  void ask_again();
  bool await_splash();
  void maybe_submit();
  void follow_up();
  bool fill_form();
  bool makes_a_choice(const Action& action) const;
  bool is_plainly_in(const std::string& activity) const;

  ScreenGraph& graph_;
  Episode& episode_;
  Random& random_;
  Actor actor_;
  Unlocker unlocker_;
  std::size_t start_;
  int stale_limit_;
  Fingerprint last_form_ = 0;
};

// Walks until `is_done`, or until nothing new turns up.
void walk_on(SharedState& shared, Episode& episode, Random& random,
             const std::function<bool()>& is_done);

}  // namespace capuchin
