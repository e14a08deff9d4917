#include "strategies/independence/mutant_scheduler.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "strategies/independence/insertions.h"

namespace capuchin {

namespace {

// A mutant that does not run to its end has hardly tried its pairs.
constexpr double share_of_starting = 0.25;
constexpr double least_score_beside = 0.2;
constexpr double users_weight = 4;
// What three steps have once they have finished.
constexpr double sure_chance = 0.78;

bool has_a_popup_in_front(const Screen& screen) {
  const std::optional<std::size_t> front = front_window(screen);
  return front && screen.windows[*front].kind == WindowKind::popup;
}

}  // namespace

void MutantScheduler::add(const std::shared_ptr<const Seed>& seed, bool is_new) {
  const std::scoped_lock lock(mutex_);
  if (is_new) ++counts_["seeds"];
  for (std::size_t position = 0; position < seed->checker.telling_length(); ++position) {
    std::vector<Fingerprint> effects = effects_at_risk(seed->checker, position, seed->is_users());
    // What is reached from a menu is reached from before it too.
    if (!effects.empty() &&
        (position == 0 || !has_a_popup_in_front(seed->checker.seed().screens[position])))
      points_.push_front({seed, position, std::move(effects)});
  }
  walks_.emplace_back(seed, 0);
  keep_bound();
}

void MutantScheduler::keep_bound() {
  std::map<Fingerprint, std::set<const Seed*>> holders;
  std::vector<const Seed*> seeds;
  for (const MutationPoint& point : points_) {
    for (const Fingerprint effect : point.effects) holders[effect].insert(point.seed.get());
    if (!point.seed->is_users() && std::ranges::count(seeds, point.seed.get()) == 0)
      seeds.push_back(point.seed.get());
  }
  if (seeds.size() <= bounds_.seeds) return;
  std::map<const Seed*, double> shares;
  for (const auto& [effect, all] : holders) {
    for (const Seed* seed : all) shares[seed] += 1 / static_cast<double>(all.size() * all.size());
  }
  const Seed* least = std::ranges::min(seeds, {}, [&](const Seed* seed) { return shares[seed]; });
  std::erase_if(points_, [&](const MutationPoint& point) { return point.seed.get() == least; });
  std::erase_if(walks_, [&](const auto& each) { return each.first.get() == least; });
}

std::shared_ptr<const Seed> MutantScheduler::any(const Sequence& start, Random& random) {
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

std::optional<Mutant> MutantScheduler::take(const Sequence& start, Random& random) {
  const std::scoped_lock lock(mutex_);
  // A mutation point's score hardly ever grows, so only the one that seems the best need be looked
  // at again.
  const auto prior = [&](const MutationPoint& point) {
    return point.seed->start == start ? point.score : 0;
  };
  while (true) {
    const auto best = std::ranges::max_element(points_, {}, prior);
    if (best == points_.end() || prior(*best) == 0) return std::nullopt;
    if (!best->left) {
      best->left =
          insertions_at(best->seed->checker.seed(), best->position, transitions_, bounds_, random);
    }
    const Pairs::Pick pick = best_in(*best, {});
    if (pick.score >= best->score) {
      ++counts_["started"];
      return mutant_from(*best, pick);
    }
    best->score = pick.score;
  }
}

bool MutantScheduler::is_a_sure_look(const Insertion& insertion) const {
  return pairs_.chance_of(insertion) >= sure_chance && is_a_look(insertion);
}

Pairs::Pick MutantScheduler::best_in(const MutationPoint& point, const Insertion& so_far) const {
  const std::size_t room = bounds_.insertion_length - so_far.size();
  Pairs::Pick pick =
      pairs_.best_of(point.left.value(), point.effects, point.seed->checker.telling_length(),
                     [&](const Insertion& each) {
                       return so_far.empty() || (each.size() <= room && is_a_sure_look(each));
                     });
  if (point.seed->is_users()) pick.score *= users_weight;
  return pick;
}

// Several looks are tried at once, and minimizing tells which of them has done the harm.
Mutant MutantScheduler::mutant_from(MutationPoint& point, Pairs::Pick pick) {
  Mutant mutant{point.seed, point.position, {}, point.effects};
  std::vector<Insertion>& left = point.left.value();
  for (const double least = pick.score * least_score_beside; pick.score > least;
       pick = best_in(point, mutant.insertion)) {
    const Insertion part = std::move(left[pick.index]);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(pick.index));
    pairs_.note(part, mutant.effects, share_of_starting);
    mutant.insertion.insert(mutant.insertion.end(), part.begin(), part.end());
    if (!is_a_sure_look(part)) break;
  }
  return mutant;
}

void MutantScheduler::note_derailed(const Mutant& mutant) {
  const std::scoped_lock lock(mutex_);
  pairs_.note_outcome(mutant.insertion, false);
}

void MutantScheduler::note_failure(const Mutant& mutant, std::size_t failed) {
  const std::scoped_lock lock(mutex_);
  const auto prefix = std::span(mutant.insertion).first(failed + 1);
  pairs_.note_outcome(prefix.last(std::min<std::size_t>(2, prefix.size())), false);
  for (MutationPoint& point : points_) {
    if (point.seed != mutant.seed || point.position != mutant.position || !point.left) continue;
    counts_["skipped"] += std::erase_if(*point.left, [&](const Insertion& other) {
      return std::ranges::mismatch(prefix, other).in1 == prefix.end();
    });
  }
}

void MutantScheduler::note_finished(const Mutant& mutant) {
  const std::scoped_lock lock(mutex_);
  pairs_.note(mutant.insertion, mutant.effects, 1 - share_of_starting);
  pairs_.note_outcome(mutant.insertion, true);
  ++counts_["finished"];
}

Statistics::Counts MutantScheduler::counts() {
  const std::scoped_lock lock(mutex_);
  return counts_;
}

std::vector<SeedCandidate> MutantScheduler::seeds_to_resume() {
  const std::scoped_lock lock(mutex_);
  std::vector<SeedCandidate> candidates;
  for (const auto& [seed, walks] : walks_) {
    if (!seed->is_users())
      candidates.push_back({.screen_trace = {seed->checker.seed().events},
                            .purpose = seed->purpose,
                            .was_a_seed = true});
  }
  return candidates;
}

}  // namespace capuchin
