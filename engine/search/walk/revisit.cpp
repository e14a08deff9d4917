#include "search/walk/revisit.h"

#include <algorithm>
#include <array>

#include "screen/selector.h"
#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

// How many of the last steps are kept as they were. What they did to the app's data may matter.
constexpr std::array<std::size_t, 5> kept_steps{2, 6, 15, 30, 60};
constexpr MissPolicy miss_policy{5};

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

bool revisit(SharedState& shared, Episode& episode, Actor& actor, Random& random) {
  const auto entry = shared.corpus.pick(episode.trace().sequence, shared.graph, random);
  if (!entry) return false;
  const std::vector<Event> events = with_short_approach(
      *entry->trace, episode.length(), entry->length, random.pick(kept_steps), &StateHashes::state);
  const double mutation_chance =
      random.chance(0.5) ? 0 : 1.5 / static_cast<double>(events.size() + 1);
  episode.reach(events, miss_policy, [&](const Event& event) -> std::optional<StepResult> {
    if (!random.chance(event.kind == EventKind::type ? 5 * mutation_chance : mutation_chance))
      return actor.perform({&event, 1});
    mutate(event, episode, actor, random);
    return std::nullopt;
  });
  return true;
}

}  // namespace capuchin
