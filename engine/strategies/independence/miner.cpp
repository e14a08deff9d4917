#include "strategies/independence/miner.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace capuchin {
namespace {

// While nothing is new, the two ways take turns after so many steps.
constexpr std::size_t turn_length = 40;

enum class Sort : std::uint8_t { touch, long_touch, navigation, other };

Sort sort_of(const Action& action) {
  using enum ActionKind;
  if (action.kind == tap || action.kind == type || action.kind == accept) return Sort::touch;
  if (action.kind == long_press) return Sort::long_touch;
  const bool navigates = action.kind == back || action.kind == menu || action.kind == launch ||
                         action.kind == scroll || action.kind == edge_swipe;
  return navigates ? Sort::navigation : Sort::other;
}

// A view that shows a count or an amount is still that view, if it has no like on the screen.
Fingerprint key_of(const Action& action, const ScreenState& state) {
  const bool is_alone = std::ranges::count(state.actions, action.family, &Action::family) == 1;
  return action.node && is_alone ? action.family : action.key;
}

std::size_t by_chance(const ScreenState& state, Random& random) {
  constexpr std::array shares{0.6, 0.35, 0.05, 0.0};
  std::vector<double> weights;
  weights.reserve(state.actions.size());
  for (const Action& action : state.actions) {
    const Sort sort = sort_of(action);
    weights.push_back(shares.at(static_cast<std::size_t>(sort)) /
                      static_cast<double>(std::ranges::count(state.actions, sort, sort_of)));
  }
  return random.weighted(weights);
}

}  // namespace

std::size_t Miner::choose(const ScreenState& state, Random& random) {
  const std::scoped_lock lock(mutex_);
  return unproductive_steps_ / turn_length % 2 == 0 ? heaviest(state, random)
                                                    : by_chance(state, random);
}

// The paper's formula 1, for the actions at hand and one step behind them.
std::size_t Miner::heaviest(const ScreenState& state, Random& random) {
  std::vector<double> weights;
  for (const Action& action : state.actions) {
    const Stats& record = records_[key_of(action, state)];
    double weight = record.weight;
    for (const Fingerprint key : record.opened)
      weight += records_[key].weight / (records_[key].times * records_[key].times);
    // A long list has untried rows without end.
    weight *= (1 + random.fraction() / 4) / std::sqrt(1 + family_times_[action.family]);
    weights.push_back(sort_of(action) == Sort::other ? 0 : weight / (record.times * record.times));
  }
  return static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
}

void Miner::note(const ScreenState& state, std::size_t taken, const ScreenState& next) {
  const std::scoped_lock lock(mutex_);
  Stats& record = records_[key_of(state.actions[taken], state)];
  ++family_times_[state.actions[taken].family];
  ++record.times;
  ++unproductive_steps_;
  for (const Action& action : next.actions) {
    const Fingerprint key = key_of(action, next);
    if (sort_of(action) == Sort::other || !records_.try_emplace(key).second) continue;
    record.opened.push_back(key);
    unproductive_steps_ = 0;
  }
}

}  // namespace capuchin
