#include "explore/disturb/disturb.h"

#include <algorithm>

#include "explore/guided/guided.h"
#include "explore/guided/revisit.h"
#include "model/disturbance.h"

namespace capuchin {
namespace {

// Disturbances are slow, and shortening takes each attempt twice. So episodes are short, and get
// deep by beginning there.
constexpr std::size_t max_episode_length = 100;
constexpr double revisit_chance = 0.6;
// Beside other strategies, the mild disturbances wait until a screen has been seen a few times.
constexpr double thorough_chance = 0.1;
// A choice is made in the last steps before it is noted.
constexpr std::size_t kept_steps = 3;
constexpr std::size_t kept_steps_after_a_miss = 25;

// These two take away nearly all that the others do.
bool is_harsh(const Disturbance& disturbance) {
  return disturbance.leaves == Event::kill() ||
         disturbance.leaves == Event::configure({.landscape = true});
}

// Where another app's intent has begun the task, the launcher's icon does not return to the page:
// Android opens the first activity on top of it, though nothing is lost.
bool may_not_return(const Disturbance& disturbance, const Sequence& way) {
  return disturbance.returns == Event::launch() &&
         std::ranges::any_of(way.events, [](const Event& event) {
           return !event.intent.component.empty() && event.intent.recipient == Recipient::activity;
         });
}

}  // namespace

Disturb::Disturb(Knowledge& knowledge) : knowledge_(knowledge) {
  if (knowledge.has_several_strategies) knowledge.stakes.emplace();
}

void Disturb::explore(Episode& episode, Random& random) {
  if (visit_a_stake(episode)) return;
  Actor actor(knowledge_, episode, random);
  if (random.chance(revisit_chance)) revisit(knowledge_, episode, actor, random);
  const std::size_t end = episode.length() + max_episode_length;
  LossOracle oracle;
  walk_on(knowledge_, episode, random, [&] {
    check(episode, oracle, knowledge_.has_several_strategies && !random.chance(thorough_chance));
    return !episode.running() || episode.length() >= end;
  });
}

// Returns whether there was one.
bool Disturb::visit_a_stake(Episode& episode) {
  if (!knowledge_.stakes || !episode.running()) return false;
  std::optional<Stakes::Stake> stake = knowledge_.stakes->take(episode.trace().sequence);
  if (!stake) return false;
  LossOracle oracle;
  oracle.see(episode.screen());
  // A detour may have made what the stake needs, such as a list's first row.
  const std::size_t kept = stake->was_missed ? kept_steps_after_a_miss : kept_steps;
  const auto likeness = stake->was_missed ? &Place::detail : &Place::state;
  for (const Event& event :
       with_short_approach(stake->way, episode.length(), stake->way.length(), kept, likeness)) {
    episode.perform(event);
    oracle.see(episode.screen());
  }
  if (!oracle.main_stakes().contains(stake->key)) knowledge_.stakes->put_back(std::move(*stake));
  check(episode, oracle, true);
  return true;
}

void Disturb::check(Episode& episode, LossOracle& oracle, bool is_brief) {
  const DeviceSettings phone = episode.trace().sequence.device;
  const std::vector<Disturbance> disturbances = disturbances_of(phone);
  for (std::size_t index = 0; index < disturbances.size() && episode.running(); ++index) {
    if (is_brief && !is_harsh(disturbances[index])) continue;
    if (may_not_return(disturbances[index], episode.trace().sequence)) continue;
    const Screen before = episode.screen();
    oracle.see(before);
    if (!can_be_disturbed(before)) return;
    if (knowledge_.stakes) knowledge_.stakes->settle(oracle.main_stakes());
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
