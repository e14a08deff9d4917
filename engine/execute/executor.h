#pragma once

#include <climits>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/device.h"
#include "execute/trace.h"
#include "model/code/app_code.h"
#include "model/finding.h"

namespace capuchin {

// An install takes about as long as this many events.
constexpr std::size_t install_cost = 10;

enum class StepResult : std::uint8_t {
  taken,
  missed,   // the target is out of reach or banned, so nothing happened
  crashed,  // the app's fault or the runtime's; or it went for a banned screen
  lost,     // the device died or hung
  refused,  // the episode or the budget is over
};

// How many steps in a row may be missed on the way through a prefix.
struct MissPolicy {
  int tolerated = 0;
};

constexpr MissPolicy stop_at_a_miss{0};
constexpr MissPolicy skip_misses{INT_MAX};

// How far a prefix has been followed.
struct Reached {
  std::size_t steps = 0;                  // that were given or skipped
  StepResult result = StepResult::taken;  // of the last that was tried

  bool is_whole() const { return result == StepResult::taken; }
};

// Takes one step of a prefix. Returns nothing if it did something else in its place.
using Stepper = std::function<std::optional<StepResult>(const Event&)>;

// Gives events to a device, from a fresh install until the app crashes. Exploring, triage, replay
// and pictures all act through it. It throws Abandoned, but a lost device is a result.
class Executor {
 public:
  class Observer {
   public:
    virtual ~Observer() = default;

    // `part` has been aimed at the screen, and is null for the install. False refuses it.
    virtual bool before_step(const Event* /*part*/) { return true; }
    // The executor tells what has come of the step, which was taken on the screen `before`.
    virtual void after_step(const Screen& /*before*/) {}
  };

  // All must outlive it.
  Executor(Device& device, const AppCode& code, Observer& observer)
      : device_(device), code_(code), observer_(observer) {}

  // From now on, a tap that has only a point is recorded with the widget that it hits.
  void name_targets() { names_targets_ = true; }

  // Comes first, and once. The events of `start` are left to the caller.
  StepResult install(const Sequence& start);
  // Splits the event into its parts, and aims and gives each.
  StepResult step(const Event& event);
  // Has `take` take each event, until the run ends or too many are missed.
  Reached reach(std::span<const Event> prefix, MissPolicy policy, const Stepper& take) const;
  void stop(StepResult why) { result_ = why; }

  bool running() const { return result_ == StepResult::taken; }
  // Of the last step that was not missed.
  StepResult result() const { return result_; }
  const Observation& observation() const { return seen_; }
  const Screen& screen() const { return seen_.screen; }
  const ScreenState& state() const { return state_; }
  const Trace& trace() const { return writer_.trace(); }
  // What the oracles have found at the last step; first what has ended the run, if any has.
  const std::vector<Signature>& signatures() const { return signatures_; }
  // The runtime's shortcoming that has ended the run, if one has.
  const std::string& limit() const { return limit_; }

 private:
  void act(const Event* part, const std::function<Observation()>& ask_device);
  void consult_oracles(const Screen& before);

  Device& device_;
  const AppCode& code_;
  Observer& observer_;
  bool names_targets_ = false;
  TraceWriter writer_{Sequence()};
  Observation seen_;
  ScreenState state_;
  std::vector<Signature> signatures_;
  std::string limit_;
  StepResult result_ = StepResult::refused;
};

}  // namespace capuchin
