#include "search/graph/routes.h"

#include <algorithm>
#include <deque>
#include <span>

#include "oracles/rare_input.h"

namespace capuchin {
namespace {

constexpr std::size_t max_edges = 30'000;

// A dialog looks the same over any page, so the last page among those `before` it counts too.
Fingerprint node_of(const StateHashes& screen, std::span<const StateHashes> before) {
  if (screen.screen_kind == ScreenKind::page) return screen.state;
  const auto page = std::ranges::find(before.rbegin(), before.rend(), ScreenKind::page,
                                      &StateHashes::screen_kind);
  return mixed(screen.state, page == before.rend() ? 0 : page->state);
}

Fingerprint node_at(const Trace& trace, std::size_t step) {
  return node_of(trace.hashes[step], std::span(trace.hashes).first(step));
}

}  // namespace

void Routes::add(const Trace& trace, const StateHashes& to) {
  if (trace.length() == 0) return;
  const Event& event = trace.sequence.events.back();
  if (event.approximate || event.kind == EventKind::call || event.kind == EventKind::intent ||
      needs_rare_key(event) || is_hasty(event))
    return;
  const std::pair edge(node_at(trace, trace.length() - 1), node_of(to, trace.hashes));
  const std::scoped_lock lock(mutex_);
  if (edge.first != edge.second && edges_.size() < max_edges) edges_.try_emplace(edge, event);
}

std::optional<std::vector<Event>> Routes::shortest(const Trace& trace, std::size_t from_step,
                                                   std::size_t to_step) const {
  const Fingerprint start = node_at(trace, from_step);
  const Fingerprint goal = node_at(trace, to_step);
  const std::scoped_lock lock(mutex_);
  std::map<Fingerprint, Fingerprint> came_from{{start, start}};
  for (std::deque<Fingerprint> open{start}; !came_from.contains(goal); open.pop_front()) {
    if (open.empty()) return std::nullopt;
    const Fingerprint from = open.front();
    for (auto edge = edges_.lower_bound({from, 0});
         edge != edges_.end() && edge->first.first == from; ++edge) {
      if (came_from.try_emplace(edge->first.second, from).second)
        open.push_back(edge->first.second);
    }
  }
  std::vector<Event> route;
  for (Fingerprint node = goal; node != start; node = came_from.at(node))
    route.push_back(edges_.at({came_from.at(node), node}));
  std::ranges::reverse(route);
  return route;
}

}  // namespace capuchin
