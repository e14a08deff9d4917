#include "explore/stock.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace capuchin {
namespace {

constexpr std::size_t seeds_per_layout = 3;

}  // namespace

void Stock::add(const Trace& trace, const std::vector<std::size_t>& fruitful) {
  if (fruitful.empty()) return;
  const auto shared = std::make_shared<const Trace>(trace);
  const std::scoped_lock lock(mutex_);
  std::set<Fingerprint> served;
  for (std::size_t left = fruitful.size(); left > 0; --left) {
    const std::size_t length = fruitful[left - 1];
    if (length >= trace.length()) continue;
    const Fingerprint layout = trace.places[length].layout;
    if (!served.insert(layout).second) continue;
    std::vector<Seed>& seeds = by_layout_[layout];
    if (seeds.size() == seeds_per_layout)
      seeds.erase(std::ranges::max_element(seeds, {}, &Seed::picks));
    seeds.push_back({shared, length});
  }
}

std::optional<Stock::Seed> Stock::pick(const Sequence& start, ScreenGraph& graph, Random& random) {
  const std::scoped_lock lock(mutex_);
  std::vector<Seed*> fitting;
  std::vector<double> weights;
  for (auto& [layout, seeds] : by_layout_) {
    const double rarity = 1 / std::sqrt(1.0 + graph.visits(layout));
    for (Seed& seed : seeds) {
      if (!seed.trace->sequence.starts_like(start)) continue;
      fitting.push_back(&seed);
      weights.push_back(rarity / std::pow(1.0 + static_cast<double>(seed.picks), 2));
    }
  }
  if (fitting.empty()) return std::nullopt;
  Seed& chosen = *fitting[random.weighted(weights)];
  ++chosen.picks;
  return chosen;
}

std::vector<Trace> Stock::ways() {
  constexpr std::size_t kept_steps = 15;
  constexpr std::size_t max_ways = 500;
  std::vector<Seed> seeds;
  {
    const std::scoped_lock lock(mutex_);
    // Layouts are hashes, so the first are a fair sample.
    for (const auto& [layout, alike] : by_layout_) {
      if (seeds.size() == max_ways) break;
      seeds.push_back(*std::ranges::min_element(alike, {}, &Seed::length));
    }
  }
  std::vector<Trace> all;
  for (const Seed& seed : seeds) {
    std::vector<std::size_t> indices =
        short_approach(*seed.trace, 0, seed.length, kept_steps, &Place::state);
    indices.push_back(seed.length);
    all.push_back(excerpt(*seed.trace, indices));
  }
  return all;
}

void Stock::absorb(const std::vector<Trace>& ways) {
  for (const Trace& way : ways) {
    if (way.length() > 0) add(way, {way.length() - 1});
  }
}

std::vector<Sequence> Stock::sequences() {
  constexpr std::size_t kept_steps = 6;
  constexpr std::size_t max_sequences = 300;
  const std::scoped_lock lock(mutex_);
  std::vector<Sequence> all;
  for (const auto& [layout, seeds] : by_layout_) {
    const Seed& seed = *std::ranges::min_element(seeds, {}, &Seed::length);
    all.push_back(seed.trace->sequence.with(
        with_short_approach(*seed.trace, 0, seed.length, kept_steps, &Place::state)));
  }
  std::ranges::stable_sort(all, {}, [](const Sequence& each) { return each.events.size(); });
  all.resize(std::min(all.size(), max_sequences));
  return all;
}

}  // namespace capuchin
