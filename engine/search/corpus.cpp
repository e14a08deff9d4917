#include "search/corpus.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

constexpr std::size_t entries_per_layout = 3;

}  // namespace

void Corpus::add(const Trace& trace, const std::vector<std::size_t>& fruitful) {
  if (fruitful.empty()) return;
  const auto shared = std::make_shared<const Trace>(trace);
  const std::scoped_lock lock(mutex_);
  std::set<Fingerprint> served;
  for (std::size_t left = fruitful.size(); left > 0; --left) {
    const std::size_t length = fruitful[left - 1];
    if (length >= trace.length()) continue;
    const Fingerprint layout = trace.hashes[length].layout;
    if (!served.insert(layout).second) continue;
    std::vector<CorpusEntry>& entries = by_layout_[layout];
    if (entries.size() == entries_per_layout)
      entries.erase(std::ranges::max_element(entries, {}, &CorpusEntry::picks));
    entries.push_back({shared, length});
  }
}

std::optional<Corpus::CorpusEntry> Corpus::pick(const Sequence& start, ScreenGraph& graph,
                                                Random& random) {
  const std::scoped_lock lock(mutex_);
  std::vector<CorpusEntry*> fitting;
  std::vector<double> weights;
  for (auto& [layout, entries] : by_layout_) {
    const double rarity = 1 / std::sqrt(1.0 + graph.visits(layout));
    for (CorpusEntry& entry : entries) {
      if (!entry.trace->sequence.starts_like(start)) continue;
      fitting.push_back(&entry);
      weights.push_back(rarity / std::pow(1.0 + static_cast<double>(entry.picks), 2));
    }
  }
  if (fitting.empty()) return std::nullopt;
  CorpusEntry& chosen = *fitting[random.weighted(weights)];
  ++chosen.picks;
  return chosen;
}

std::vector<Trace> Corpus::prefixes() {
  constexpr std::size_t kept_steps = 15;
  constexpr std::size_t max_prefixes = 500;
  std::vector<CorpusEntry> entries;
  {
    const std::scoped_lock lock(mutex_);
    // Layouts are hashes, so the first are a fair sample.
    for (const auto& [layout, alike] : by_layout_) {
      if (entries.size() == max_prefixes) break;
      entries.push_back(*std::ranges::min_element(alike, {}, &CorpusEntry::length));
    }
  }
  std::vector<Trace> all;
  for (const CorpusEntry& entry : entries) {
    std::vector<std::size_t> indices =
        short_approach(*entry.trace, 0, entry.length, kept_steps, &StateHashes::state);
    indices.push_back(entry.length);
    all.push_back(excerpt(*entry.trace, indices));
  }
  return all;
}

void Corpus::absorb(const std::vector<Trace>& prefixes) {
  for (const Trace& way : prefixes) {
    if (way.length() > 0) add(way, {way.length() - 1});
  }
}

std::vector<Sequence> Corpus::sequences() {
  constexpr std::size_t kept_steps = 6;
  constexpr std::size_t max_sequences = 300;
  const std::scoped_lock lock(mutex_);
  std::vector<Sequence> all;
  for (const auto& [layout, entries] : by_layout_) {
    const CorpusEntry& entry = *std::ranges::min_element(entries, {}, &CorpusEntry::length);
    all.push_back(entry.trace->sequence.with(
        with_short_approach(*entry.trace, 0, entry.length, kept_steps, &StateHashes::state)));
  }
  std::ranges::stable_sort(all, {}, [](const Sequence& each) { return each.events.size(); });
  all.resize(std::min(all.size(), max_sequences));
  return all;
}

}  // namespace capuchin
