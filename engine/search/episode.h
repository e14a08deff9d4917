#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "device/layers/rule_log.h"
#include "execute/executor.h"
#include "screen/rules.h"
#include "search/budget.h"
#include "search/discoveries.h"

namespace capuchin {

struct Step {
  StepResult result = StepResult::refused;
  bool new_code = false;  // the app ran code that no job had seen run
  std::optional<std::uint32_t> pending_millis;
  std::vector<Comparison> comparisons;
  std::set<Setting> consulted;
  bool declined = false;     // it was a call that could not be made
  bool turned_busy = false;  // the app had not been computing before
  std::optional<PathTrace> path_trace;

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
  std::span<const Reaction> reactions;
  RuleLog* rule_log = nullptr;  // is needed if there are reactions
};

// A strategy's turn at a device, from a fresh install until the app crashes or the strategy has
// had enough. It pays for the events, and records all that they discover.
class Episode : Executor::Observer {
 public:
  // Installs and starts the app, which counts as an event. `start` has no events.
  Episode(const Job& job, const Sequence& start, std::string_view strategy);

  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;

  // Aims each part of the event at the screen, and gives it. `after_part` follows each that is
  // taken.
  Step give(const Event& event, const std::function<void()>& after_part = {});
  // Takes the user's steps for the screen in front, if any are due. Throws Error if an essential
  // one fails.
  Step react();
  // Does both.
  Step perform(const Event& event);
  // The same, with a path trace of the event if the device can give one.
  Step perform(const Event& event, const TraceRequest& trace_request);
  // Stops at the first that is not taken.
  Step perform(std::span<const Event> events);
  // Follows a prefix, by `perform` unless `take` is given.
  Reached reach(std::span<const Event> prefix, MissPolicy policy, const Stepper& take = {});

  // It costs no event. All its nodes are on the screen, in a window that takes touches.
  LiveObjects live_objects();

  // The first `length` events show it, and `count` of them from `first` on are the inserted ones.
  void report(const Violation& violation, std::size_t length, std::size_t first, std::size_t count);

  bool running() const { return executor_.running(); }
  // Of the last event that was not missed.
  StepResult last_result() const { return executor_.result(); }
  // It has ended because the app went on computing, which makes each event cost as much as
  // hundreds.
  bool is_swamped() const { return fruitless_busy_events_ >= max_fruitless_busy_events; }
  const Screen& screen() const { return executor_.screen(); }
  const ScreenState& state() const { return executor_.state(); }
  const Trace& trace() const { return executor_.trace(); }
  std::size_t length() const { return trace().length(); }
  // Its events that ran new code, and several for each new crash.
  std::size_t gain() const { return gain_; }
  const IntentLog& intents() const { return job_.discoveries.intents(); }

 private:
  static constexpr int max_fruitless_busy_events = 3;

  struct Trigger {
    bool matched = false;  // when it was last looked at
    int runs = 0;
  };

  const Reaction* due_reaction();
  void note_load(bool is_busy, Step& step);
  std::vector<std::string> new_limits();
  void add_violation(const Signature& signature, const Trace& steps);
  void record_screen(const Screen& before);
  bool before_step(const Event* part) override;
  void after_step(const Screen& before) override;

  Job job_;
  std::string_view strategy_;
  Executor executor_;
  Step step_;  // the sum of the present event's parts
  std::function<void()> after_part_;
  std::optional<std::size_t> page_;
  bool is_users_way_ = true;  // no step has been another app's intent or a direct call
  Limits limits_;             // of the device, as they were last looked at
  std::vector<Trigger> triggers_;

  std::optional<TraceRequest> trace_request_;
  bool was_idle_ = false;  // at some time; an app that never is must be taken as it is
  bool is_busy_ = false;
  int fruitless_busy_events_ = 0;
  std::size_t gain_ = 0;
};

}  // namespace capuchin
