#include "explore/disturb/disturb.h"

#include "explore/guided/guided.h"
#include "explore/guided/revisit.h"
#include "model/disturbance.h"

namespace capuchin {
namespace {

// Disturbances are slow, and shortening takes each attempt twice. So episodes are short, and get
// deep by beginning there.
constexpr std::size_t max_episode_length = 100;
constexpr double revisit_chance = 0.6;

}  // namespace

void Disturb::explore(Episode& episode, Random& random) {
  Actor actor(knowledge_, episode, random);
  if (random.chance(revisit_chance)) revisit(knowledge_, episode, actor, random);
  const std::size_t end = episode.length() + max_episode_length;
  LossOracle oracle;
  walk_on(knowledge_, episode, random, [&] {
    check(episode, oracle);
    return !episode.running() || episode.length() >= end;
  });
}

void Disturb::check(Episode& episode, LossOracle& oracle) {
  const DeviceSettings phone = episode.trace().sequence.device;
  const std::vector<Disturbance> disturbances = disturbances_of(phone);
  for (std::size_t index = 0; index < disturbances.size() && episode.running(); ++index) {
    const Screen before = episode.screen();
    oracle.see(before);
    if (before.owner != ScreenOwner::app || before.width > before.height) return;
    std::set<Fingerprint> stakes = oracle.stakes();
    stakes.insert(episode.state().place.layout);
    if (!claim(index, stakes)) continue;

    // The user's rules react only afterwards, since they might mend the loss.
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
bool Disturb::claim(std::size_t disturbance, const std::set<Fingerprint>& stakes) {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = checked_.size();
  for (const Fingerprint stake : stakes) checked_.insert(mixed(stake, disturbance));
  return checked_.size() > before;
}

}  // namespace capuchin
