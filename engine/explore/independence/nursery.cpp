#include "explore/independence/nursery.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "explore/independence/insertions.h"

namespace capuchin {

namespace {

// A mutant that does not run to its end has hardly tried its pairs.
constexpr double share_of_starting = 0.25;
constexpr double least_worth_beside = 0.2;
constexpr double users_weight = 4;
// What three steps have once they have finished.
constexpr double sure_chance = 0.78;

bool has_a_popup_in_front(const Screen& screen) {
  const std::optional<std::size_t> front = front_window(screen);
  return front && screen.windows[*front].kind == WindowKind::popup;
}

}  // namespace

void Nursery::add(const std::shared_ptr<const Seed>& seed) {
  const std::scoped_lock lock(mutex_);
  ++tally_.seeds;
  for (std::size_t position = 0; position < seed->oracle.telling_length(); ++position) {
    std::vector<Fingerprint> effects = effects_at_stake(seed->oracle, position, seed->is_users);
    // What is reached from a menu is reached from before it too.
    if (!effects.empty() &&
        (position == 0 || !has_a_popup_in_front(seed->oracle.seed().screens[position])))
      piles_.push_front({seed, position, std::move(effects)});
  }
  walks_.emplace_back(seed, 0);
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
  std::erase_if(walks_, [&](const auto& each) { return each.first.get() == least; });
}

std::shared_ptr<const Seed> Nursery::any(const Sequence& start, Random& random) {
  const std::scoped_lock lock(mutex_);
  std::vector<double> weights;
  weights.reserve(walks_.size());
  for (const auto& [seed, walks] : walks_)
    weights.push_back(seed->start == start ? 1 / ((walks + 1) * (walks + 1)) : 0);
  if (std::ranges::count(weights, 0.0) == std::ssize(weights)) return nullptr;
  auto& [seed, walks] = walks_[random.weighted(weights)];
  ++walks;
  return seed;
}

std::optional<Mutant> Nursery::take(const Sequence& start, Random& random) {
  const std::scoped_lock lock(mutex_);
  // A pile's worth hardly ever grows, so only the one that seems the best need be looked at again.
  const auto promise = [&](const Pile& pile) { return pile.seed->start == start ? pile.worth : 0; };
  while (true) {
    const auto best = std::ranges::max_element(piles_, {}, promise);
    if (best == piles_.end() || promise(*best) == 0) return std::nullopt;
    if (!best->left) {
      best->left = insertions_at(best->seed->oracle.seed(), best->position,
                                 knowledge_.transitions.value(), knowledge_.tactics.bounds, random);
    }
    const Pairs::Pick pick = best_in(*best, {});
    if (pick.worth >= best->worth) {
      ++tally_.started;
      return mutant_from(*best, pick);
    }
    best->worth = pick.worth;
  }
}

bool Nursery::is_a_sure_look(const Insertion& insertion) const {
  return pairs_.chance_of(insertion) >= sure_chance && is_a_look(insertion);
}

Pairs::Pick Nursery::best_in(const Pile& pile, const Insertion& so_far) const {
  const std::size_t room = knowledge_.tactics.bounds.insertion_length - so_far.size();
  Pairs::Pick pick =
      pairs_.best_of(pile.left.value(), pile.effects, pile.seed->oracle.telling_length(),
                     [&](const Insertion& each) {
                       return so_far.empty() || (each.size() <= room && is_a_sure_look(each));
                     });
  if (pile.seed->is_users) pick.worth *= users_weight;
  return pick;
}

// Several looks are tried at once, and shortening tells which of them has done the harm.
Mutant Nursery::mutant_from(Pile& pile, Pairs::Pick pick) {
  Mutant mutant{pile.seed, pile.position, {}, pile.effects};
  std::vector<Insertion>& left = pile.left.value();
  for (const double least = pick.worth * least_worth_beside; pick.worth > least;
       pick = best_in(pile, mutant.insertion)) {
    const Insertion part = std::move(left[pick.index]);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(pick.index));
    pairs_.note(part, mutant.effects, share_of_starting);
    mutant.insertion.insert(mutant.insertion.end(), part.begin(), part.end());
    if (!is_a_sure_look(part)) break;
  }
  return mutant;
}

void Nursery::note_derailed(const Mutant& mutant) {
  const std::scoped_lock lock(mutex_);
  pairs_.note_outcome(mutant.insertion, false);
}

void Nursery::note_failure(const Mutant& mutant, std::size_t failed) {
  const std::scoped_lock lock(mutex_);
  const auto prefix = std::span(mutant.insertion).first(failed + 1);
  pairs_.note_outcome(prefix.last(std::min<std::size_t>(2, prefix.size())), false);
  for (Pile& pile : piles_) {
    if (pile.seed != mutant.seed || pile.position != mutant.position || !pile.left) continue;
    tally_.skipped += std::erase_if(*pile.left, [&](const Insertion& other) {
      return std::ranges::mismatch(prefix, other).in1 == prefix.end();
    });
  }
}

void Nursery::note_finished(const Mutant& mutant) {
  const std::scoped_lock lock(mutex_);
  pairs_.note(mutant.insertion, mutant.effects, 1 - share_of_starting);
  pairs_.note_outcome(mutant.insertion, true);
  ++tally_.finished;
}

MutantTally Nursery::tally() {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

}  // namespace capuchin
