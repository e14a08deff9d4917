#pragma once

#include "explore/screen_graph.h"
#include "explore/strategy.h"

namespace capuchin {

// Takes the action that has been tried least, and walks to other screens when they offer more.
// Since a screen does not show all of an app's state, it also fills in forms, looks at what a
// choice has done to the screens before it, and sometimes just wanders.
class Guided : public Strategy {
 public:
  std::string_view name() const override { return "guided"; }
  void explore(Episode& episode, Random& random) override;

 private:
  ScreenGraph graph_;
};

}  // namespace capuchin
