#pragma once

#include <atomic>
#include <functional>

#include "explore/strategy.h"

namespace capuchin {

// Takes the action that has been tried least, and walks to other screens when they offer more.
// Since a screen does not show all of an app's state, it also fills in forms, looks at what a
// choice has done to the screens before it, returns to sequences that reached new code, and
// sometimes just wanders.
class Guided : public Strategy {
 public:
  explicit Guided(Knowledge& knowledge) : knowledge_(knowledge) {}

  std::string_view name() const override { return "guided"; }
  void explore(Episode& episode, Random& random) override;

 private:
  Knowledge& knowledge_;
  std::atomic<std::size_t> intents_sent_ = 0;
};

// Explores onwards as `guided` does, but with no intents, until `is_done` or nothing new turns up.
void walk_on(Knowledge& knowledge, Episode& episode, Random& random,
             const std::function<bool()>& is_done);

}  // namespace capuchin
