#include "triage/reproduce.h"

#include <algorithm>

#include "model/disturbance.h"
#include "oracle/crash_oracle.h"
#include "oracle/effect_oracle.h"
#include "oracle/loss_oracle.h"

namespace capuchin {
namespace {

// Longer than any insertion takes, and enough for a clock to show another minute.
constexpr std::uint32_t long_pause_millis = 61'000;

struct Run {
  Replay result;
  Course course;

  bool is_alive() const { return !result.symptom && result.limit.empty(); }
};

Run run(const Sequence& sequence, Device& device, const AppCode& code, OnMissing on_missing) {
  Run taken;
  taken.result = replay(sequence, device, code, on_missing,
                        [&](const Screen& screen) { taken.course.screens.push_back(screen); });
  taken.course.events = taken.result.taken.sequence.events;
  taken.course.screens.push_back(taken.result.end);
  return taken;
}

EffectOracle::Insertion insertion_in(const std::vector<Event>& events) {
  const auto first = std::ranges::find_if(events, &Event::inserted);
  const auto end = std::ranges::find_if_not(first, events.end(), &Event::inserted);
  return {static_cast<std::size_t>(first - events.begin()), static_cast<std::size_t>(end - first)};
}

bool ends_in_disturbance(const Sequence& sequence) {
  const auto [position, count] = insertion_in(sequence.events);
  if (position + count != sequence.events.size()) return false;
  std::vector<Event> inserted(sequence.events.end() - static_cast<std::ptrdiff_t>(count),
                              sequence.events.end());
  for (Event& event : inserted) event.inserted = false;
  return std::ranges::any_of(disturbances_of(sequence.device), [&](const Disturbance& each) {
    return inserted == std::vector{each.leaves, each.returns, Event::wait(recovery_millis)};
  });
}

class Counterproof {
 public:
  Counterproof(Run& mutant, Device& device, const AppCode& code)
      : mutant_(mutant),
        sequence_(mutant.result.taken.sequence),
        insertion_(insertion_in(sequence_.events)),
        device_(device),
        code_(code) {}

  std::optional<Crash> loss() {
    LossOracle oracle;
    const std::vector<Screen>& screens = mutant_.course.screens;
    for (std::size_t step = 0; step <= insertion_.position; ++step) oracle.see_next(screens[step]);
    if (!oracle.lost(screens[insertion_.position], screens.back())) return std::nullopt;
    const std::optional<Course> calm = course_of(without_insertion(sequence_));
    return calm ? oracle.lost(calm->screens.back(), screens.back()) : std::nullopt;
  }

  std::optional<Crash> missing_effect() {
    Sequence sequence = without_insertion(sequence_);
    if (sequence.events.size() + insertion_.count != sequence_.events.size()) return std::nullopt;
    const std::optional<Course> seed = course_of(sequence);
    if (!seed || !EffectOracle(*seed, {}).judge(mutant_.course, insertion_)) return std::nullopt;

    // Time and chance must not be what the insertion has changed.
    const auto pause = static_cast<std::ptrdiff_t>(insertion_.position);
    sequence.events.insert(sequence.events.begin() + pause, Event::wait(long_pause_millis));
    ++sequence.seed;
    std::optional<Course> later = course_of(sequence);
    if (!later) return std::nullopt;
    later->screens.erase(later->screens.begin() + pause);
    const std::optional<Restless> restless = restless_between(seed->screens, later->screens);
    if (!restless) return std::nullopt;
    const auto violation = EffectOracle(*seed, *restless).judge(mutant_.course, insertion_);
    if (!violation) return std::nullopt;
    mutant_.result.taken.cut_to(violation->length);
    return violation->crash;
  }

  // One of the other runs, if the app crashed in it.
  std::optional<Replay>& crashed() { return crashed_; }

 private:
  std::optional<Course> course_of(const Sequence& sequence) {
    Run other = run(sequence, device_, code_, OnMissing::stop);
    if (other.result.symptom) crashed_ = other.result;
    const bool is_whole = other.is_alive() && other.result.steps_done == sequence.events.size();
    return is_whole ? std::optional(std::move(other.course)) : std::nullopt;
  }

  Run& mutant_;
  Sequence sequence_;
  EffectOracle::Insertion insertion_;
  Device& device_;
  const AppCode& code_;
  std::optional<Replay> crashed_;
};

}  // namespace

Sequence without_insertion(const Sequence& sequence) {
  Sequence plain = sequence;
  std::erase_if(plain.events, [](const Event& event) { return event.inserted; });
  if (ends_in_disturbance(sequence)) plain.events.push_back(Event::wait(2 * recovery_millis));
  return plain;
}

Replay reproduce(const Sequence& sequence, Device& device, const AppCode& code,
                 OnMissing on_missing) {
  if (!sequence.has_insertion()) return replay(sequence, device, code, on_missing);
  Run mutant = run(sequence, device, code, on_missing);
  const Sequence& taken = mutant.result.taken.sequence;
  if (mutant.is_alive() && taken.has_insertion()) {
    const bool is_disturbed = ends_in_disturbance(taken);
    Counterproof proof(mutant, device, code);
    if (const auto crash = is_disturbed ? proof.loss() : proof.missing_effect())
      mutant.result.symptom = symptom_of(*crash, code, "");
    if (proof.crashed()) return std::move(*proof.crashed());
  }
  return std::move(mutant.result);
}

}  // namespace capuchin
