#include "explore/independence/pairs.h"

#include <algorithm>

namespace capuchin {
namespace {

// What a mutant costs besides its insertion, in inserted steps.
constexpr double base_cost = 4;

// The labels of a list's rows are data, and would make each row look like an untried step.
Fingerprint move_of(const Event& event) {
  if (!event.target) return fingerprint(event.kind, event.key);
  const Selector& target = *event.target;
  const bool is_data = target.label.find_first_of("0123456789") != std::string::npos ||
                       (target.window == WindowKind::activity &&
                        (!target.id.empty() || target.class_name.ends_with("Layout")));
  return fingerprint(event.kind, target.id, is_data ? target.class_name : target.label);
}

}  // namespace

std::vector<Fingerprint> effects_at_stake(const EffectOracle& oracle, std::size_t position) {
  std::vector<Fingerprint> keys;
  std::size_t done = position;
  for (const EffectOracle::Span& span : oracle.spans()) {
    if (span.to <= done) continue;
    done = span.to;
    const Effect& effect = span.effects.front();
    keys.push_back(fingerprint(move_of(oracle.seed().events[span.to - 1]), effect.view().role,
                               effect.before.has_value(), effect.after.has_value(),
                               span.from < position));
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

Pairs::Pick Pairs::best_of(std::span<const Insertion> insertions,
                           std::span<const Fingerprint> effects) const {
  std::unordered_map<Fingerprint, double> novelties;
  const auto novelty_of = [&](const Event& event) {
    const auto [entry, is_new] = novelties.try_emplace(move_of(event));
    if (!is_new) return entry->second;
    for (const Fingerprint effect : effects) {
      const auto known = tries_.find(mixed(entry->first, effect));
      const double times = known == tries_.end() ? 1 : known->second + 1;
      entry->second += 1 / (times * times * times);
    }
    return entry->second;
  };
  Pick best;
  for (std::size_t index = 0; index < insertions.size(); ++index) {
    const double cost = base_cost + static_cast<double>(insertions[index].size());
    for (const Event& event : insertions[index]) {
      if (const double worth = novelty_of(event) / cost; worth > best.worth) best = {index, worth};
    }
  }
  return best;
}

void Pairs::note(const Insertion& insertion, std::span<const Fingerprint> effects, double share) {
  for (const Event& event : insertion) {
    for (const Fingerprint effect : effects) tries_[mixed(move_of(event), effect)] += share;
  }
}

}  // namespace capuchin
