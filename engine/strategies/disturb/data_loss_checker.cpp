#include "strategies/disturb/data_loss_checker.h"

#include <algorithm>

#include "model/events/interruption.h"

namespace capuchin {
namespace {

// Where another app's intent has begun the task, the launcher's icon does not return to the page:
// Android opens the first activity on top of it, though nothing is lost.
bool may_not_return(const LifecycleInterruption& interruption, const Sequence& steps) {
  return interruption.returns == Event::launch() &&
         std::ranges::any_of(steps.events, [](const Event& event) {
           return !event.intent.component.empty() && event.intent.recipient == Recipient::activity;
         });
}

}  // namespace

void DataLossChecker::check(Episode& episode, LossDetector& detector, PrefixQueue& unchecked) {
  has_begun_ = true;
  // Its loss would count as forced, and the screen as checked when a user's steps come to it.
  if (episode.trace().sequence.is_forced()) return;
  const DeviceSettings phone = episode.trace().sequence.device;
  const std::vector<LifecycleInterruption> interruptions = interruptions_of(phone);
  std::optional<std::set<Fingerprint>> at_risk;  // on the screen as it is
  for (std::size_t index = 0; index < interruptions.size() && episode.running(); ++index) {
    if (may_not_return(interruptions[index], episode.trace().sequence)) continue;
    if (!at_risk) {
      detector.see(episode.screen());
      if (!can_be_disturbed(episode.screen())) return;
      unchecked.close(detector.main_losable_keys());
      at_risk = detector.losable_keys();
      at_risk->insert(episode.state().hashes.layout);
    }
    if (!claim(index, *at_risk)) continue;
    at_risk.reset();

    // The user's rules react only afterwards, since they might mend the loss.
    const Screen before = episode.screen();
    const std::size_t first = episode.length();
    const auto give = [&](const Event& event) {
      return episode.give(event).result == StepResult::taken;
    };
    if (give(interruptions[index].leaves) && give(interruptions[index].returns) &&
        detector.lost(before, episode.screen()) && give(Event::wait(recovery_millis))) {
      if (const std::optional<Violation> loss = detector.lost(before, episode.screen()))
        episode.report(*loss, episode.length(), first, episode.length() - first);
    }
    episode.react();
  }
}

// Returns whether any of them had not met the interruption yet.
bool DataLossChecker::claim(std::size_t interruption, const std::set<Fingerprint>& keys) {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = checked_.size();
  for (const Fingerprint key : keys) checked_.insert(mixed(key, interruption));
  return checked_.size() > before;
}

}  // namespace capuchin
