#include "explore/disturb/disturb.h"

#include <utility>

#include "explore/guided/guided.h"
#include "explore/guided/revisit.h"

namespace capuchin {
namespace {

// Disturbances are slow, and shortening takes each attempt twice. So episodes are short, and get
// deep by beginning there.
constexpr std::size_t max_episode_length = 100;
constexpr double revisit_chance = 0.6;
// A choice is made in the last steps before it is noted.
constexpr std::size_t kept_steps = 3;
constexpr std::size_t kept_steps_after_a_miss = 25;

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
    knowledge_.disturber.check(episode, oracle, knowledge_.stakes);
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
  knowledge_.disturber.check(episode, oracle, knowledge_.stakes);
  return true;
}

}  // namespace capuchin
