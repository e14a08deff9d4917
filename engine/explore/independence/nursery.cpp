#include "explore/independence/nursery.h"

#include <algorithm>
#include <span>

#include "explore/independence/insertions.h"

namespace capuchin {

void Nursery::add(const std::shared_ptr<const Seed>& seed) {
  const std::scoped_lock lock(mutex_);
  ++tally_.seeds;
  for (std::size_t position = 0; position < seed->oracle.telling_length(); ++position)
    piles_.push_front({seed, position});
}

std::optional<Mutant> Nursery::take(const Sequence& start, Random& random) {
  const std::scoped_lock lock(mutex_);
  for (;;) {
    const auto next =
        std::ranges::find_if(piles_, [&](const Pile& pile) { return pile.seed->start == start; });
    if (next == piles_.end()) return std::nullopt;
    Pile pile = std::move(*next);
    piles_.erase(next);
    if (!pile.left) {
      pile.left = insertions_at(pile.seed->oracle.seed(), pile.position,
                                knowledge_.transitions.value(), knowledge_.tactics.bounds, random);
      std::ranges::reverse(*pile.left);
    }
    if (pile.left->empty()) continue;
    Mutant mutant{pile.seed, pile.position, std::move(pile.left->back())};
    pile.left->pop_back();
    piles_.push_back(std::move(pile));
    ++tally_.started;
    return mutant;
  }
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

void Nursery::note_finished() {
  const std::scoped_lock lock(mutex_);
  ++tally_.finished;
}

std::size_t Nursery::open_seeds() {
  const std::scoped_lock lock(mutex_);
  std::set<const Seed*> seeds;
  for (const Pile& pile : piles_) seeds.insert(pile.seed.get());
  return seeds.size();
}

MutantTally Nursery::tally() {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

}  // namespace capuchin
