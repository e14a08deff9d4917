#include "ownership/min_cut.h"

#include <algorithm>
#include <numeric>

namespace capuchin::ownership {

MinCut::Node MinCut::add_node() {
  leaning_.push_back(0);
  return static_cast<Node>(leaning_.size() - 1);
}

void MinCut::link(Node from, Node to, Cost forward, Cost backward) {
  if (from == to) return;
  arcs_.push_back({to, forward});
  arcs_.push_back({from, backward});
}

void MinCut::list_arcs() {
  first_arc_.assign(leaning_.size() + 1, 0);
  for (const Arc& arc : arcs_) ++first_arc_[arc.to + 1];
  std::partial_sum(first_arc_.begin(), first_arc_.end(), first_arc_.begin());
  next_arc_ = first_arc_;
  arcs_by_node_.resize(arcs_.size());
  for (std::uint32_t arc = 0; arc < arcs_.size(); ++arc)
    arcs_by_node_[next_arc_[arcs_[arc ^ 1U].to]++] = arc;
}

// Returns whether any flow can still arrive.
bool MinCut::find_levels() {
  level_.assign(leaning_.size(), 0);
  std::vector<Node> queue;
  for (Node node = 0; node < leaning_.size(); ++node) {
    if (leaning_[node] <= 0) continue;
    level_[node] = 1;
    queue.push_back(node);
  }
  bool can_arrive = false;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Node node = queue[head];
    can_arrive |= leaning_[node] < 0;
    for (std::uint32_t i = first_arc_[node]; i < first_arc_[node + 1]; ++i) {
      const Arc& arc = arcs_[arcs_by_node_[i]];
      if (arc.room == 0 || level_[arc.to] != 0) continue;
      level_[arc.to] = level_[node] + 1;
      queue.push_back(arc.to);
    }
  }
  return can_arrive;
}

// Sends what it can along paths whose levels rise.
void MinCut::drain(Node start) {
  std::vector<std::uint32_t> path;
  while (leaning_[start] > 0) {
    const Node node = path.empty() ? start : arcs_[path.back()].to;
    if (leaning_[node] < 0) {
      Cost amount = std::min(leaning_[start], -leaning_[node]);
      for (const std::uint32_t arc : path) amount = std::min(amount, arcs_[arc].room);
      leaning_[start] -= amount;
      leaning_[node] += amount;
      for (const std::uint32_t arc : path) {
        arcs_[arc].room -= amount;
        arcs_[arc ^ 1U].room += amount;
      }
      path.erase(std::ranges::find(path, 0, [this](auto arc) { return arcs_[arc].room; }),
                 path.end());
    } else if (next_arc_[node] == first_arc_[node + 1]) {
      if (path.empty()) return;
      level_[node] = 0;
      path.pop_back();
    } else if (const std::uint32_t arc = arcs_by_node_[next_arc_[node]];
               arcs_[arc].room > 0 && level_[arcs_[arc].to] == level_[node] + 1) {
      path.push_back(arc);
    } else {
      ++next_arc_[node];
    }
  }
}

std::vector<bool> MinCut::solve() && {
  list_arcs();
  while (find_levels()) {
    next_arc_ = first_arc_;
    for (Node node = 0; node < leaning_.size(); ++node) drain(node);
  }
  return {level_.begin(), level_.end()};
}

}  // namespace capuchin::ownership
