#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "device/device.h"
#include "explore/budget.h"
#include "explore/discoveries.h"
#include "explore/screen_state.h"
#include "model/app_code.h"

namespace capuchin {

enum class StepResult : std::uint8_t {
  taken,
  missed,   // the target is out of reach, so nothing happened
  crashed,  // the app's fault or the runtime's
  lost,     // the device died or hung
  refused,  // the episode or the budget is over
};

struct Step {
  StepResult result = StepResult::refused;
  bool new_code = false;  // the app ran code that no job had seen run
  std::optional<std::uint32_t> pending_millis;
  std::vector<Comparison> comparisons;
  std::set<Setting> consulted;

  // Takes in the step that followed.
  void add(Step later);
};

// What one job explores with.
struct Job {
  std::size_t number;
  Device& device;
  const AppCode& code;
  Budget& budget;
  Discoveries& discoveries;
};

// A strategy's turn at a device, from a fresh install until the app crashes or the strategy has
// had enough. It pays for the events, and records all that they discover.
class Episode {
 public:
  // Installs and starts the app, which counts as an event. `start` has no events.
  Episode(const Job& job, const Sequence& start, std::string_view strategy);

  // Aims each part of the event at the screen, and gives it.
  Step perform(const Event& event);
  // Stops at the first that is not taken.
  Step perform(std::span<const Event> events);

  bool running() const { return result_ == StepResult::taken; }
  // Of the last event that was not missed.
  StepResult last_result() const { return result_; }
  const Screen& screen() const { return screen_; }
  const ScreenState& state() const { return state_; }
  const Trace& trace() const { return writer_.trace(); }
  std::size_t length() const { return trace().length(); }

 private:
  Step observe(const std::function<Observation()>& act);

  Job job_;
  std::string_view strategy_;
  TraceWriter writer_;
  Screen screen_;
  ScreenState state_;
  StepResult result_ = StepResult::refused;
};

}  // namespace capuchin
