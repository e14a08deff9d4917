#include "hashing/part_graph.h"

#include <algorithm>
#include <unordered_set>

namespace capuchin::hashing {

BuildHashes PartGraph::hashes() const {
  BuildHashes all;
  all.parts.reserve(parts_.size());
  for (const auto& [key, part] : parts_) all.parts.push_back(part.hash);
  std::ranges::sort(all.parts);
  return all;
}

bool PartGraph::is_unchanged(std::span<const Key> roots, const BuildHashes& earlier) const {
  std::unordered_set<Key> seen;
  for (std::vector<Key> waiting(roots.begin(), roots.end()); !waiting.empty();) {
    const Key key = waiting.back();
    waiting.pop_back();
    if (!seen.insert(key).second) continue;
    const auto found = parts_.find(key);
    if (found == parts_.end() || !earlier.contains(found->second.hash)) return false;
    waiting.insert(waiting.end(), found->second.uses.begin(), found->second.uses.end());
  }
  return true;
}

}  // namespace capuchin::hashing
