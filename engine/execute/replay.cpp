#include "execute/replay.h"

#include <algorithm>

#include "model/events/porting.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

constexpr int seconds_for_a_target = 5;

class Replayer : Executor::Observer {
 public:
  Replayer(Device& device, const AppCode& code, const ScreenListener& listener)
      : executor_(device, code, *this), listener_(listener) {
    executor_.name_targets();
  }

  Replay run(const Sequence& sequence, MissPolicy policy) && {
    executor_.install(sequence);
    result_.steps_done =
        executor_.reach(sequence.events, policy, [this](const Event& event) { return take(event); })
            .steps;
    const bool is_at_the_end = !executor_.running() || result_.steps_done == sequence.events.size();
    if (is_at_the_end && !executor_.signatures().empty())
      result_.signature = executor_.signatures().front();
    result_.limit = executor_.limit();
    result_.end = executor_.screen();
    result_.taken = executor_.trace();
    return std::move(result_);
  }

 private:
  StepResult take(const Event& event) {
    // The device that a step was moved to may be slower than the one that it was taken on.
    const bool was_moved = event.target && event.target->class_name == any_class;
    for (int waited = 0;
         was_moved && waited < seconds_for_a_target && !aim(event, executor_.screen()); ++waited)
      executor_.step(Event::wait(1000));
    const StepResult result = executor_.step(event);
    const Observation& seen = executor_.observation();
    return seen.call == CallResult::declined || !seen.barred.empty() ? StepResult::missed : result;
  }

  bool before_step(const Event* part) override {
    if (part == nullptr) return true;
    result_.activities.push_back(executor_.screen().activity);
    if (listener_) listener_(executor_.screen());
    return true;
  }

  void after_step(const Screen& /*before*/) override {
    if (executor_.result() == StepResult::lost) return;
    for (const std::string& toast : executor_.screen().toasts)
      result_.toasts.emplace(executor_.trace().length(), toast);
    for (const Exchange& exchange : executor_.observation().exchanges) {
      if (is_made_up(exchange.source)) result_.made_up_endpoints.insert(exchange.endpoint);
    }
    result_.made_up = result_.made_up || executor_.observation().call == CallResult::made_up;
  }

  Executor executor_;
  const ScreenListener& listener_;
  Replay result_;
};

}  // namespace

std::optional<std::size_t> Replay::first_difference(
    std::span<const std::optional<Fingerprint>> expected) const {
  for (std::size_t step = 0; step < std::min(expected.size(), taken.hashes.size()); ++step) {
    if (expected[step] && expected[step] != taken.hashes[step].content) return step + 1;
  }
  return std::nullopt;
}

Replay replay(const Sequence& sequence, Device& device, const AppCode& code, MissPolicy policy,
              const ScreenListener& listener) {
  Replay result = Replayer(device, code, listener).run(sequence, policy);
  if (result.signature || sequence.has_insertion()) result.stubs = device.stubs_used();
  return result;
}

}  // namespace capuchin
