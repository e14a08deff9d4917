#include "explore/guided/revisit.h"

#include <algorithm>
#include <array>

#include "model/selector.h"

namespace capuchin {
namespace {

// How many of the last steps are kept as they were. What they did to the app's data may matter.
constexpr std::array<std::size_t, 5> kept_steps{2, 6, 15, 30, 60};
constexpr int max_misses = 6;

std::optional<std::size_t> typing_action_for(const Event& event, const Episode& episode) {
  const std::optional<Event> aimed = aim(event, episode.screen());
  const std::vector<Action>& actions = episode.state().actions;
  for (std::size_t index = 0; aimed && index < actions.size(); ++index) {
    if (actions[index].kind == ActionKind::type && actions[index].node == aimed->spot.node)
      return index;
  }
  return std::nullopt;
}

// Another text; or the step is left out, taken twice, or preceded by the end of the process.
void mutate(const Event& event, Episode& episode, Actor& actor, Random& random) {
  if (event.kind == EventKind::type) {
    if (const auto index = typing_action_for(event, episode)) actor.take(*index);
  } else if (random.chance(0.3)) {
    actor.perform(std::array{event, event});
  } else if (random.chance(0.3)) {
    actor.perform(std::array{Event::kill(), Event::launch(), event});
  }
}

}  // namespace

bool revisit(Knowledge& knowledge, Episode& episode, Actor& actor, Random& random) {
  const auto seed = knowledge.stock.pick(episode.trace().sequence, knowledge.graph, random);
  if (!seed) return false;
  const std::vector<Event> events = with_short_approach(
      *seed->trace, episode.length(), seed->length, random.pick(kept_steps), &Place::state);
  const double mutation_chance =
      random.chance(0.5) ? 0 : 1.5 / static_cast<double>(events.size() + 1);
  int misses = 0;
  for (const Event& event : events) {
    if (!episode.running() || misses == max_misses) break;
    if (random.chance(event.kind == EventKind::type ? 5 * mutation_chance : mutation_chance)) {
      mutate(event, episode, actor, random);
    } else {
      misses = actor.perform({&event, 1}) == StepResult::missed ? misses + 1 : 0;
    }
  }
  return true;
}

}  // namespace capuchin
