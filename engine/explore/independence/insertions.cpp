#include "explore/independence/insertions.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "explore/strokes.h"
#include "oracle/groups.h"

namespace capuchin {
namespace {

using Edge = Transitions::Edge;
using Way = std::vector<const Edge*>;

constexpr std::ptrdiff_t max_same_loops = 2;
// One to choose another item, and one to do something with it.
constexpr std::ptrdiff_t max_returns = 2;
constexpr std::ptrdiff_t max_views_of_a_group = 3;
// Of the ways of one length, so many are followed further.
constexpr std::size_t breadth = 400;

template <typename Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[random.below(left)]);
}

// A row that the model has never seen leads where its like have led.
std::vector<Edge> first_steps(const Course& seed, std::size_t position,
                              const std::vector<Edge>& known) {
  const Screen& pivot = seed.screens[position];
  std::vector<Edge> steps;
  for (const Action& action : state_of(pivot).actions) {
    if (action.kind > ActionKind::long_press ||
        !is_independent(seed, position, action.node.value()))
      continue;
    const Event event = strokes::on_node(
        action.kind == ActionKind::tap ? EventKind::tap : EventKind::long_press, action, pivot);
    const auto is_this = [&](const Edge& edge) {
      return is_same_move(edge.event, event) &&
             edge.event.target.value().label == event.target.value().label;
    };
    const bool is_known = std::ranges::any_of(known, is_this);
    std::set<Fingerprint> ends;
    for (const Edge& edge : known) {
      if ((is_known ? is_this(edge) : is_same_move(edge.event, event)) &&
          ends.insert(edge.to).second)
        steps.push_back({event, edge.to, edge.group});
    }
  }
  // An older app's menu is a key.
  std::ranges::copy_if(known, std::back_inserter(steps), [&](const Edge& edge) {
    return edge.event.key == keycode::menu && edge.to != structure_of(pivot);
  });
  return steps;
}

bool may_extend(const Way& way, const Edge& edge) {
  const auto is_of_its_group = [&](const Edge* other) {
    return edge.group != 0 && other->group == edge.group;
  };
  const std::ptrdiff_t most = edge.to == way.back()->to ? max_same_loops : 1;
  return std::ranges::count(way, &edge) < most &&
         std::ranges::count_if(way, is_of_its_group) < max_views_of_a_group;
}

std::ptrdiff_t returns_in(const Way& way, Fingerprint home) {
  return std::ranges::count(way, home, &Edge::to);
}

std::vector<Event> events_of(const Way& way) {
  std::vector<Event> events;
  for (const Edge* edge : way) events.push_back(edge->event);
  return events;
}

}  // namespace

std::vector<std::vector<Event>> insertions_at(const Course& seed, std::size_t position,
                                              Transitions& model, const Bounds& bounds,
                                              Random& random) {
  const Fingerprint home = structure_of(seed.screens[position]);
  const std::vector<Edge> firsts = first_steps(seed, position, model.edges_from(home));
  std::map<Fingerprint, std::vector<Edge>> edges;
  std::vector<Way> ways;
  ways.reserve(firsts.size());
  for (const Edge& edge : firsts) ways.push_back({&edge});

  std::vector<std::vector<Event>> found;
  for (std::size_t length = 1; length <= bounds.insertion_length; ++length) {
    shuffle(ways, random);
    std::vector<Way> longer;
    for (const Way& way : ways) {
      const Fingerprint end = way.back()->to;
      if (end == home) found.push_back(events_of(way));
      if (found.size() == bounds.mutants) return found;
      if (returns_in(way, home) == max_returns || longer.size() > breadth) continue;
      if (!edges.contains(end)) edges[end] = model.edges_from(end);
      for (const Edge& edge : edges[end]) {
        if (may_extend(way, edge)) longer.emplace_back(way).push_back(&edge);
      }
    }
    ways = std::move(longer);
  }
  return found;
}

}  // namespace capuchin
