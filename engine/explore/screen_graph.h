#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "explore/episode.h"
#include "explore/screen_state.h"

namespace capuchin {

// What each of a state's actions is worth, in the order of ScreenState::actions.
struct Prospects {
  std::vector<double> worth;     // of taking it for its own sake; 1 for a button never pressed
  std::vector<double> harmless;  // near 0 if it has crashed the app or never does anything, else 1

  // The first step towards a state that offers more than this one, if there is any.
  std::optional<std::size_t> onward;
};

// The states seen so far, where their actions led, and which are still worth trying. Thread-safe.
class ScreenGraph {
 public:
  Prospects prospects(const ScreenState& state);

  // Notes what came of `from.actions[action]`. Returns whether that was anything new.
  bool record(const ScreenState& from, std::size_t action, Step step, const ScreenState& to);

 private:
  struct State;

  // Where an action led the last time.
  struct Edge {
    const State* to = nullptr;
    double trust = 0;  // that it will lead there again

    void lead_to(const State* state);
  };

  struct Family {
    // Members tried in a row for nothing. It keeps long lists and clocks from eating the run.
    std::uint32_t barren = 0;
  };

  // An action, in whichever state it was taken.
  struct History {
    Family* family = nullptr;
    double promise = 0;
    std::uint32_t tries = 0;
    std::uint32_t idle = 0;   // tries in a row that changed nothing
    std::uint32_t harms = 0;  // crashes, and more for a lost device
    bool fruitful = false;    // the last try ran new code
    Edge edge;
  };

  // An action in one state.
  struct Slot {
    History* history = nullptr;
    std::uint32_t tries = 0;
    std::uint32_t harms = 0;
    Edge edge;

    double harmless() const;
    double worth() const;
  };

  struct State {
    Fingerprint layout = 0;
    std::vector<Slot> slots;
  };

  State& state_for(const ScreenState& state);
  static std::optional<std::size_t> first_step_to_better(const State& start, double to_beat);

  // These are never iterated, so their order cannot reach a decision. Their elements never move.
  std::mutex mutex_;
  std::unordered_map<Fingerprint, State> states_;
  std::unordered_map<Fingerprint, History> histories_;
  std::unordered_map<Fingerprint, Family> families_;
  std::unordered_set<Fingerprint> layouts_;
};

}  // namespace capuchin
