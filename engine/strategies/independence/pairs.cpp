#include "strategies/independence/pairs.h"

#include <algorithm>

#include "strategies/independence/effect_signature.h"

namespace capuchin {
namespace {

// What a mutant costs besides its steps.
constexpr double base_cost = 4;
// Against a step that has not met an effect: one that does little, and two in a row.
// Beside the newest of an insertion, the others count little.
constexpr double slight_weight = 0.15;
constexpr double sequel_weight = 0.1;
constexpr double beside_weight = 0.2;

struct Feature {
  Fingerprint key = 0;
  double weight = 0;
};

std::vector<Feature> features_of(const Insertion& insertion) {
  std::vector<Feature> features;
  for (std::size_t step = 0; step < insertion.size(); ++step) {
    const Transitions::Edge& edge = *insertion[step];
    const bool stays_away =
        step > 0 && step + 1 < insertion.size() && edge.to == insertion[step - 1]->to;
    const bool is_slight = (edge.is_idle && edge.event.kind != EventKind::tap) || stays_away ||
                           edge.event.kind == EventKind::scroll;
    if (std::ranges::count(features, edge.move, &Feature::key) == 0)
      features.push_back({edge.move, is_slight ? slight_weight : 1});
    if (step > 0) features.push_back({mixed(insertion[step - 1]->move, edge.move), sequel_weight});
  }
  return features;
}

Fingerprint key_of(const Transitions::Edge& edge) {
  return fingerprint(edge.move, edge.to, edge.event.target ? edge.event.target->label : "");
}

}  // namespace

std::vector<Fingerprint> effects_at_risk(const EffectChecker& checker, std::size_t position,
                                         bool all) {
  std::vector<Fingerprint> keys;
  std::size_t done = all ? position : checker.telling_length() - 1;
  for (const EffectChecker::Span& span : checker.spans()) {
    if (span.to <= done) continue;
    done = span.to;
    const auto steps = std::span(checker.seed().events).first(span.to).subspan(span.from);
    const EffectSignature effect_signature =
        effect_signature_of(steps, span.effects)
            .value_or(EffectSignature{span.to, span.to, span.to});
    for (const Fingerprint key :
         {effect_signature.subject, effect_signature.kind, effect_signature.detail})
      keys.push_back(fingerprint(key, span.from < position));
    if (span.from < position)
      keys.push_back(fingerprint(effect_signature.kind, span.to - position, true));
  }
  return keys;
}

Pairs::Pick Pairs::best_of(std::span<const Insertion> insertions,
                           std::span<const Fingerprint> effects, std::size_t seed_length,
                           const std::function<bool(const Insertion&)>& suits) const {
  std::unordered_map<Fingerprint, double> novelties;
  const auto novelty_of = [&](Fingerprint feature) {
    const auto [entry, is_new] = novelties.try_emplace(feature);
    if (!is_new) return entry->second;
    for (const Fingerprint effect : effects) {
      const auto known = tries_.find(mixed(feature, effect));
      const double times = known == tries_.end() ? 1 : known->second + 1;
      entry->second += 1 / (times * times * times * times);
    }
    return entry->second;
  };
  Pick best;
  for (std::size_t index = 0; index < insertions.size(); ++index) {
    const Insertion& insertion = insertions[index];
    if (!suits(insertion)) continue;
    double newest = 0;
    double sum = 0;
    for (const Feature& feature : features_of(insertion)) {
      const double novelty = feature.weight * novelty_of(feature.key);
      newest = std::max(newest, novelty);
      sum += novelty;
    }
    const double score = (newest + beside_weight * (sum - newest)) * chance_of(insertion) /
                         (base_cost + static_cast<double>(seed_length + insertion.size()));
    if (score > best.score) best = {index, score};
  }
  return best;
}

double Pairs::chance_of(const Insertion& insertion) const {
  double chance = 1;
  for (const auto& edge : insertion) {
    const auto known = odds_.find(key_of(*edge));
    const Odds odds = known == odds_.end() ? Odds() : known->second;
    chance *= odds.finished / (odds.finished + odds.failed);
  }
  return chance;
}

void Pairs::note(const Insertion& insertion, std::span<const Fingerprint> effects, double share) {
  for (const Feature& feature : features_of(insertion)) {
    for (const Fingerprint effect : effects) tries_[mixed(feature.key, effect)] += share;
  }
}

// Any of the steps may be to blame.
void Pairs::note_outcome(std::span<const Insertion::value_type> steps, bool finished) {
  for (const auto& edge : steps) {
    Odds& odds = odds_[key_of(*edge)];
    finished ? odds.finished += 1 : odds.failed += 1 / static_cast<double>(steps.size());
  }
}

}  // namespace capuchin
