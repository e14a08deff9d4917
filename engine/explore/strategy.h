#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "explore/episode.h"
#include "explore/knowledge.h"

namespace capuchin {

// A way to choose events. All jobs share one instance, so it guards whatever it remembers.
class Strategy {
 public:
  virtual ~Strategy() = default;

  virtual std::string_view name() const = 0;

  // Gives events until the episode ends or another would be worth more.
  virtual void explore(Episode& episode, Random& random) = 0;

  // Whether it has nothing left to try.
  virtual bool is_finished() { return false; }

  // Exploring has ended. Adds what it has to tell to the knowledge.
  virtual void sum_up() {}
};

std::vector<std::string> strategy_names();

// Those that run when the user names none.
std::vector<std::string> default_strategy_names();

// Its part of a run, beside the 1 of `guided`. Those that the user has named are equal.
double share_of(std::string_view name, bool is_named);

// Throws BadInput for an unknown name.
std::unique_ptr<Strategy> make_strategy(std::string_view name, Knowledge& knowledge);

}  // namespace capuchin
