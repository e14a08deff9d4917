#include "explore/screen_graph.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace capuchin {
namespace {

// What remains of an action's worth for each step that it takes to get there.
constexpr double step_discount = 0.85;
// A repeat is worth at most this much of a first try.
constexpr double repeat_discount = 0.3;
// After so many barren members, the rest of a family are worth half.
constexpr double family_allowance = 12;
// Bounds the time spent on one decision.
constexpr std::size_t max_states_searched = 400;

double square(double value) { return value * value; }

}  // namespace

void ScreenGraph::Edge::lead_to(const State* state) {
  if (trust == 0) {
    trust = 0.95;
  } else if (to != nullptr && state != nullptr && to->layout == state->layout) {
    trust = (trust + 1) / 2;
  } else {
    trust = std::max(trust / 2, 0.1);
  }
  to = state;
}

// An "OK" that crashed on an empty form may still be the way on from a full one.
double ScreenGraph::Slot::harmless() const {
  const double share = static_cast<double>(history->harms) / std::max(history->tries, 1U);
  return 1 / (square(1 + 6 * square(share) * history->harms) * square(1 + 4.0 * harms));
}

double ScreenGraph::Slot::worth() const {
  const double freshness = 1 / (1 + square(history->family->barren / family_allowance));
  if (history->tries == 0) return history->promise * freshness;
  const double repeat = repeat_discount * (history->fruitful ? 2 : 1) /
                        ((1.0 + tries) * std::sqrt(history->tries) * (1.0 + history->idle));
  return history->promise * std::min(repeat, freshness / 2) * harmless();
}

ScreenGraph::State& ScreenGraph::state_for(const ScreenState& state) {
  const auto [found, is_new] = states_.try_emplace(state.place.state);
  if (!is_new) return found->second;
  found->second.layout = state.place.layout;
  for (const Action& action : state.actions) {
    const History untried{.family = &families_[action.family], .promise = action.promise};
    found->second.slots.push_back({&histories_.try_emplace(action.key, untried).first->second});
  }
  return found->second;
}

Prospects ScreenGraph::prospects(const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  const State& here = state_for(state);
  Prospects prospects;
  for (const Slot& slot : here.slots) {
    prospects.worth.push_back(slot.worth());
    prospects.harmless.push_back(slot.harmless() / std::sqrt(1.0 + slot.history->idle));
  }
  prospects.onward = first_step_to_better(here, std::ranges::max(prospects.worth));
  return prospects;
}

// Best first, by the chance of arriving times the discount for the distance.
std::optional<std::size_t> ScreenGraph::first_step_to_better(const State& start, double to_beat) {
  struct Route {
    double weight;
    std::size_t number;  // breaks ties, so that the heap's own order does not
    const State* end;
    std::optional<std::size_t> first_step;

    bool operator<(const Route& other) const {
      return weight != other.weight ? weight < other.weight : number > other.number;
    }
  };
  std::priority_queue<Route> routes;
  routes.push({1, 0, &start, std::nullopt});
  std::size_t route_count = 1;
  std::unordered_set<const State*> searched;
  std::optional<std::size_t> best_step;

  while (!routes.empty() && routes.top().weight > to_beat &&
         searched.size() < max_states_searched) {
    const Route route = routes.top();
    routes.pop();
    if (!searched.insert(route.end).second) continue;
    for (std::size_t index = 0; index < route.end->slots.size(); ++index) {
      const Slot& slot = route.end->slots[index];
      if (const double worth = route.weight * slot.worth(); worth > to_beat) {
        to_beat = worth;
        best_step = route.first_step;
      }
      // Not yet taken here, an action probably leads where it did elsewhere.
      const Edge& edge = slot.tries > 0 ? slot.edge : slot.history->edge;
      if (edge.to == nullptr || searched.contains(edge.to)) continue;
      routes.push({route.weight * step_discount * edge.trust * slot.harmless(), route_count++,
                   edge.to, route.first_step.value_or(index)});
    }
  }
  return best_step;
}

bool ScreenGraph::record(const ScreenState& from, std::size_t action, Step step,
                         const ScreenState& to) {
  if (step.result == StepResult::refused) return false;
  const std::scoped_lock lock(mutex_);
  Slot& slot = state_for(from).slots.at(action);
  History& history = *slot.history;

  const bool moved = step.result == StepResult::taken && to.place.state != from.place.state;
  const State* destination = moved ? &state_for(to) : nullptr;
  slot.edge.lead_to(destination);
  history.edge.lead_to(destination);

  const bool new_layout = moved && layouts_.insert(to.place.layout).second;
  const bool news = new_layout || step.new_code;
  if (news) {
    history.family->barren /= 4;
  } else if (history.tries == 0) {
    ++history.family->barren;
  }
  const bool first_of_its_kind = history.tries == 0 && history.family->barren < family_allowance;

  // A new worker costs as much as hundreds of events.
  const std::uint32_t harm = step.result == StepResult::lost ? 10 : 1;
  if (step.result != StepResult::taken) {
    slot.harms += harm;
    history.harms += harm;
  }
  ++slot.tries;
  ++history.tries;
  history.idle = moved || step.new_code ? 0 : history.idle + 1;
  history.fruitful = step.new_code;
  return news || first_of_its_kind;
}

}  // namespace capuchin
