#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "base/random.h"
#include "formats/fields.h"
#include "model/code/callback_map.h"

namespace capuchin {

// Chooses the next callback, as Columbus's selector does. Callbacks go by their indices in the map.
class CallbackSelector {
 public:
  // The callbacks of one cycle, which runs from a fresh install.
  struct Cycle {
    std::set<std::size_t> called;
    std::set<std::size_t> left_out;  // they have had more than their share
  };

  struct Choice {
    std::size_t callback = 0;
    bool violates = false;  // it reads a field that no callback has written yet
  };

  // How a callback's turn went.
  struct Turn {
    std::size_t scheduled = 0;
    std::size_t executed = 0;
    bool new_code = false;
    bool crashed = false;
    bool hung = false;
  };

  // What is remembered of a callback.
  struct Stats {
    double weight = 0;
    int violations = 0;
    bool banned = false;

    void fields(auto& list) {
      list(1, weight, field::within(0, 1e12));
      list(2, violations);
      list(3, banned);
    }
  };

  // The map must outlive it, and so must `stats`, which it keeps up to date.
  CallbackSelector(const CallbackMap& map, bool follows_dependencies, std::vector<Stats>& stats);

  // One of the `live` ones that has not had its turn in this cycle.
  std::optional<Choice> next(std::span<const std::size_t> live, Cycle& cycle, Random& random);
  void note(std::size_t callback, const Turn& turn);

 private:
  bool lacks_writer(std::size_t reader, const Cycle& cycle) const;
  double weight_of_class(const std::string& name) const;

  const CallbackMap& map_;
  std::vector<Stats>& records_;
  std::vector<std::vector<const Dependency*>> reads_;
  std::map<std::string, std::vector<std::size_t>> by_class_;
};

}  // namespace capuchin
