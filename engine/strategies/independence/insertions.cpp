#include "strategies/independence/insertions.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "oracles/logic/groups.h"
#include "oracles/views/layout.h"
#include "search/input/strokes.h"

namespace capuchin {
namespace {

using Edge = Transitions::Edge;

constexpr std::ptrdiff_t max_same_loops = 2;
constexpr std::ptrdiff_t max_views_of_a_group = 3;
// Of the ways of one length, so many are followed further.
constexpr std::size_t breadth = 400;
constexpr std::size_t better_known = 4;

template <typename Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[random.below(left)]);
}

// A row that the model has never seen leads where its like have led.
Transitions::Edges first_steps(const ScreenTrace& seed, std::size_t position,
                               const Transitions::Edges& known) {
  const Screen& pivot = seed.screens[position];
  Transitions::Edges steps;
  for (const Action& action : state_of(pivot).actions) {
    if (action.kind > ActionKind::long_press) continue;
    Event event = strokes::on_node(
        action.kind == ActionKind::tap ? EventKind::tap : EventKind::long_press, action, pivot);
    event.spot.node = action.node.value();
    if (!may_begin_insertion(event, seed, position)) continue;
    const auto is_this = [&](const auto& edge) {
      return is_same_move(edge->event, event) &&
             edge->event.target.value().label == event.target.value().label;
    };
    const bool is_known = std::ranges::any_of(known, is_this);
    std::set<Fingerprint> ends;
    for (const auto& edge : known) {
      if (!(is_known ? is_this(edge) : is_same_move(edge->event, event)) ||
          !ends.insert(edge->to).second)
        continue;
      Edge step = *edge;
      step.event = event;
      step.move = move_on(pivot, event);
      steps.push_back(std::make_shared<const Edge>(std::move(step)));
    }
  }
  std::ranges::copy_if(known, std::back_inserter(steps), [&](const auto& edge) {
    return !edge->event.target && !edge->is_idle &&
           may_begin_insertion(edge->event, seed, position);
  });
  return steps;
}

// A page that the seed has added something to may be all but unknown to the model. It then counts
// as it was before.
Fingerprint home_of(const ScreenTrace& seed, std::size_t position, Transitions& model) {
  const Layout pivot = layout_of(seed.screens[position]);
  Fingerprint home = structure_of(seed.screens[position]);
  for (std::size_t step = position; step-- > 0;) {
    const Fingerprint earlier = structure_of(seed.screens[step]);
    if (model.edges_from(earlier).size() > better_known * model.edges_from(home).size() &&
        is_similar(layout_of(seed.screens[step]), pivot))
      home = earlier;
  }
  return home;
}

// What the seed has done since it chose an item is done with another. Two items that have been
// through the same are what an app confuses, so these count as new at each place.
std::vector<Insertion> echoes(const ScreenTrace& seed, std::size_t position,
                              const Transitions::Edges& firsts, std::size_t max_length) {
  const Layout pivot = layout_of(seed.screens[position]);
  const auto is_pivot = [&](std::size_t step) {
    return is_similar(layout_of(seed.screens[step]), pivot);
  };
  std::vector<Insertion> found;
  for (std::size_t chosen = 0; chosen < position; ++chosen) {
    const auto other = std::ranges::find_if(firsts, [&](const auto& edge) {
      return edge->event.target && is_same_move(edge->event, seed.events[chosen]);
    });
    if (other == firsts.end() || !is_pivot(chosen)) continue;
    Insertion way{*other};
    for (std::size_t step = chosen + 1; step < position && way.size() < max_length; ++step) {
      const Event& event = seed.events[step];
      way.push_back(
          std::make_shared<const Edge>(Edge{event, structure_of(seed.screens[step + 1]), 0,
                                            fingerprint(move_of(event), position - step)}));
      if (is_pivot(step + 1)) found.push_back(way);
    }
  }
  return found;
}

// A step that does nothing to be seen is tried by itself, and is no part of a longer way.
bool may_extend(const Insertion& way, const std::shared_ptr<const Edge>& edge, Fingerprint home) {
  if (edge->is_idle || way.back()->is_idle || (edge->chooses && way.back()->to != home))
    return false;
  const auto is_of_its_group = [&](const auto& other) {
    return edge->group != 0 && other->group == edge->group;
  };
  const std::ptrdiff_t most = edge->to == way.back()->to ? max_same_loops : 1;
  return std::ranges::count(way, edge) < most &&
         std::ranges::count_if(way, is_of_its_group) < max_views_of_a_group;
}

// One step on the page may choose another item, and the rest do something with it.
bool is_complete(const Insertion& way, Fingerprint home) {
  return way.size() > 1 && way.back()->to == home;
}

}  // namespace

bool is_a_look(const Insertion& insertion) {
  std::set<Fingerprint> seen{insertion.back()->to};
  return std::ranges::all_of(insertion, [&](const auto& edge) {
    return edge->event.key == keycode::back || seen.insert(edge->to).second;
  });
}

std::vector<Insertion> insertions_at(const ScreenTrace& seed, std::size_t position,
                                     Transitions& model, const Bounds& bounds, Random& random) {
  const Fingerprint home = home_of(seed, position, model);
  std::map<Fingerprint, Transitions::Edges> edges;
  std::vector<Insertion> ways;
  const Transitions::Edges firsts = first_steps(seed, position, model.edges_from(home));
  for (const auto& edge : firsts) ways.push_back({edge});

  std::vector<Insertion> found = echoes(seed, position, firsts, bounds.insertion_length);
  for (std::size_t length = 1; length <= bounds.insertion_length; ++length) {
    shuffle(ways, random);
    std::vector<Insertion> longer;
    for (const Insertion& way : ways) {
      const Fingerprint end = way.back()->to;
      if (end == home) found.push_back(way);
      if (found.size() >= bounds.mutants) return found;
      if (is_complete(way, home) || longer.size() > breadth) continue;
      if (!edges.contains(end)) edges[end] = model.edges_from(end);
      for (const auto& edge : edges[end]) {
        if (may_extend(way, edge, home)) longer.emplace_back(way).push_back(edge);
      }
    }
    ways = std::move(longer);
  }
  return found;
}

}  // namespace capuchin
