#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "screen/screen_state.h"
#include "search/episode.h"

namespace capuchin {

// What each of a state's actions is worth, in the order of ScreenState::actions.
struct ActionScores {
  std::vector<double> score;  // of taking it for its own sake; 1 for a button never pressed

  // The first step towards a state that offers more than this one, if there is any.
  std::optional<std::size_t> onward;
};

// What came of an action.
struct Outcome {
  bool is_news = false;
  // The screen offers the same but says something else, as the next page of an intro does.
  bool invites_repeat = false;
};

// An action leaves work pending, which something should come between.
struct Race {
  std::uint32_t pending_millis = 0;
  std::uint32_t earlier_races = 0;
};

// The model of the app: its states, where their actions led, and which are still worth trying.
// Screens that offer the same actions are one state. A state is split by its texts and ticks once
// an action has led from it to different places. States are merged once the labels of a family,
// such as a list's rows or a clock, have long made no difference. Thread-safe.
class ScreenGraph {
 public:
  ActionScores scores(const ScreenState& state);

  // For each action: near 0 if it has crashed the app or never does anything, else 1.
  std::vector<double> harmlessness(const ScreenState& state);

  // Notes what came of `from.actions[action]`.
  Outcome record(const ScreenState& from, std::size_t action, const Step& step,
                 const ScreenState& to);

  // The action has been seen to change nothing at all, not even out of sight.
  void note_read_only(const ScreenState& state, std::size_t action);

  // Empty unless a race is due for the action. It then counts as run.
  std::optional<Race> take_race(const ScreenState& state, std::size_t action);

  // A setting that the action has consulted, and under whose other value it has not been tried. It
  // then counts as tried.
  std::optional<Setting> take_setting(const ScreenState& state, std::size_t action);

  // Makes the typing action with that key worth one more try.
  void renew(Fingerprint key);

  // Names the model's state for a screen, as things stand.
  Fingerprint abstraction_of(const ScreenState& state);

  std::uint32_t visits(Fingerprint layout);

  // A later version that hashes screens otherwise matches none of its states, and learns them anew.
  std::string saved();
  // Takes in another run's. Of two records of one thing, that with more tries stays. Throws
  // BadInput.
  void absorb(const std::string& saved);

 private:
  struct State;
  struct Saved;

  // Where an action led the last time.
  struct Edge {
    const State* to = nullptr;
    double trust = 0;  // that it will lead there again

    void lead_to(const State* state);
  };

  struct Family {
    Fingerprint key = 0;
    // Members tried in a row for nothing. It keeps long lists and clocks from eating the run.
    std::uint32_t unproductive = 0;

    bool is_merged() const;
  };

  // An action, in whichever state it was taken.
  struct History {
    Fingerprint key = 0;
    Family* family = nullptr;
    double prior = 0;
    std::uint32_t variety = 1;
    std::uint32_t tries = 0;
    std::uint32_t idle = 0;   // tries in a row that changed nothing
    std::uint32_t harms = 0;  // crashes, and more for a lost device
    std::uint32_t renewals = 0;
    std::uint32_t invited_repeats = 0;
    std::uint32_t races = 0;
    std::optional<std::uint32_t> pending_millis;
    std::set<Setting> consulted;
    std::set<Setting> varied;  // of those
    bool fruitful = false;     // the last try ran new code
    Edge edge;

    bool is_due_for_race() const;
    // Of taking it again in a race, or under another setting.
    double score_of_a_trial() const;
  };

  // An action in one state.
  struct Slot {
    History* history = nullptr;
    std::uint32_t tries = 0;
    std::uint32_t harms = 0;
    Edge edge;
    Fingerprint last_detail = 0;  // of the screen on which it was last taken
    Fingerprint last_layout = 0;  // that it then led to

    double harmless() const;
    double score() const;
  };

  struct State {
    Fingerprint id = 0;
    Fingerprint layout = 0;
    std::vector<Slot> slots;
    bool is_split = false;
    std::size_t parts = 0;
  };

  // How screens with equal actions map to a state that has not been split.
  struct Mapping {
    State* whole = nullptr;
    std::vector<std::size_t> slot_of;  // for each action
    std::uint64_t epoch = 0;
  };

  const Mapping& mapping_for(const ScreenState& screen);
  State& state_for(const ScreenState& screen);
  Slot& slot_for(const ScreenState& screen, std::size_t action);
  void count_for_family(const History& history, bool is_news);
  static std::optional<std::size_t> first_step_to_better(const State& start, double to_beat);

  // Only saving iterates over these, so their order cannot reach a decision. Their elements never
  // move.
  std::mutex mutex_;
  std::unordered_map<Fingerprint, Mapping> mappings_;
  std::unordered_map<Fingerprint, State> states_;
  std::unordered_map<Fingerprint, History> histories_;
  std::unordered_map<Fingerprint, History*> history_of_action_;  // shared in a merged family
  std::unordered_map<Fingerprint, Family> families_;
  std::unordered_map<Fingerprint, std::uint32_t> visits_;  // by layout
  std::uint64_t epoch_ = 1;  // counts the changes in which families are merged
};

}  // namespace capuchin
