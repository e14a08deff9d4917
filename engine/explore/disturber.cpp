#include "explore/disturber.h"

#include <algorithm>

#include "model/disturbance.h"

namespace capuchin {
namespace {

// Where another app's intent has begun the task, the launcher's icon does not return to the page:
// Android opens the first activity on top of it, though nothing is lost.
bool may_not_return(const Disturbance& disturbance, const Sequence& way) {
  return disturbance.returns == Event::launch() &&
         std::ranges::any_of(way.events, [](const Event& event) {
           return !event.intent.component.empty() && event.intent.recipient == Recipient::activity;
         });
}

}  // namespace

void Disturber::check(Episode& episode, LossOracle& oracle, std::optional<Stakes>& stakes) {
  has_begun_ = true;
  // Its loss would count as forced, and the screen as checked when a user's steps come to it.
  if (episode.trace().sequence.is_forced()) return;
  const DeviceSettings phone = episode.trace().sequence.device;
  const std::vector<Disturbance> disturbances = disturbances_of(phone);
  std::optional<std::set<Fingerprint>> at_stake;  // on the screen as it is
  for (std::size_t index = 0; index < disturbances.size() && episode.running(); ++index) {
    if (may_not_return(disturbances[index], episode.trace().sequence)) continue;
    if (!at_stake) {
      oracle.see(episode.screen());
      if (!can_be_disturbed(episode.screen())) return;
      if (stakes) stakes->settle(oracle.main_stakes());
      at_stake = oracle.stakes();
      at_stake->insert(episode.state().place.layout);
    }
    if (!claim(index, *at_stake)) continue;
    at_stake.reset();

    // The user's rules react only afterwards, since they might mend the loss.
    const Screen before = episode.screen();
    const std::size_t first = episode.length();
    const auto give = [&](const Event& event) {
      return episode.give(event).result == StepResult::taken;
    };
    if (give(disturbances[index].leaves) && give(disturbances[index].returns) &&
        oracle.lost(before, episode.screen()) && give(Event::wait(recovery_millis))) {
      if (const std::optional<Crash> loss = oracle.lost(before, episode.screen()))
        episode.report(*loss, episode.length(), first, episode.length() - first);
    }
    episode.react();
  }
}

// Returns whether any of them had not met the disturbance yet.
bool Disturber::claim(std::size_t disturbance, const std::set<Fingerprint>& stakes) {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = checked_.size();
  for (const Fingerprint stake : stakes) checked_.insert(mixed(stake, disturbance));
  return checked_.size() > before;
}

}  // namespace capuchin
