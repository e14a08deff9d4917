#include "explore/independence/nursery.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "explore/independence/insertions.h"

namespace capuchin {

namespace {

// So many places compete for each mutant.
constexpr std::size_t rivals = 16;
// A mutant that does not run to its end has hardly tried its pairs.
constexpr double share_of_starting = 0.25;

}  // namespace

void Nursery::add(const std::shared_ptr<const Seed>& seed) {
  const std::scoped_lock lock(mutex_);
  ++tally_.seeds;
  for (std::size_t position = 0; position < seed->oracle.telling_length(); ++position)
    piles_.push_front({seed, position, effects_at_stake(seed->oracle, position)});
  keep_bound();
}

void Nursery::keep_bound() {
  std::map<Fingerprint, std::set<const Seed*>> holders;
  std::vector<const Seed*> seeds;
  for (const Pile& pile : piles_) {
    for (const Fingerprint effect : pile.effects) holders[effect].insert(pile.seed.get());
    if (!pile.seed->is_users && std::ranges::count(seeds, pile.seed.get()) == 0)
      seeds.push_back(pile.seed.get());
  }
  if (seeds.size() <= knowledge_.tactics.bounds.seeds) return;
  std::map<const Seed*, double> shares;
  for (const auto& [effect, all] : holders) {
    for (const Seed* seed : all) shares[seed] += 1 / static_cast<double>(all.size() * all.size());
  }
  const Seed* least = std::ranges::min(seeds, {}, [&](const Seed* seed) { return shares[seed]; });
  std::erase_if(piles_, [&](const Pile& pile) { return pile.seed.get() == least; });
}

std::optional<Mutant> Nursery::take(const Sequence& start, Random& random) {
  const std::scoped_lock lock(mutex_);
  Pile* winner = nullptr;
  Pairs::Pick best;
  for (std::size_t unseen = piles_.size(), seen = 0; unseen > 0 && seen < rivals; --unseen) {
    Pile pile = std::move(piles_.front());
    piles_.pop_front();
    const bool fits = pile.seed->start == start;
    if (fits && !pile.left) {
      pile.left = insertions_at(pile.seed->oracle.seed(), pile.position,
                                knowledge_.transitions.value(), knowledge_.tactics.bounds, random);
    }
    if (pile.left && pile.left->empty()) continue;
    Pile& kept = piles_.emplace_back(std::move(pile));
    if (!fits) continue;
    ++seen;
    if (const Pairs::Pick pick = pairs_.best_of(kept.left.value(), kept.effects);
        pick.worth > best.worth) {
      best = pick;
      winner = &kept;
    }
  }
  if (winner == nullptr) return std::nullopt;
  std::vector<Pairs::Insertion>& left = winner->left.value();
  Mutant mutant{winner->seed, winner->position, std::move(left[best.index]), winner->effects};
  left.erase(left.begin() + static_cast<std::ptrdiff_t>(best.index));
  pairs_.note(mutant.insertion, mutant.effects, share_of_starting);
  ++tally_.started;
  return mutant;
}

void Nursery::note_failure(const Mutant& mutant, std::size_t failed) {
  const std::scoped_lock lock(mutex_);
  const auto prefix = std::span(mutant.insertion).first(failed + 1);
  for (Pile& pile : piles_) {
    if (pile.seed != mutant.seed || pile.position != mutant.position || !pile.left) continue;
    tally_.skipped += std::erase_if(*pile.left, [&](const std::vector<Event>& other) {
      return std::ranges::mismatch(prefix, other).in1 == prefix.end();
    });
  }
}

void Nursery::note_finished(const Mutant& mutant) {
  const std::scoped_lock lock(mutex_);
  pairs_.note(mutant.insertion, mutant.effects, 1 - share_of_starting);
  ++tally_.finished;
}

MutantTally Nursery::tally() {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

}  // namespace capuchin
