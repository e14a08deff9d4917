#include "search/graph/screen_graph.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

#include "oracles/rare_input.h"

namespace capuchin {
namespace {

// What remains of an action's worth for each step that it takes to get there.
constexpr double step_discount = 0.85;
// A repeat is worth at most this much of a first try.
constexpr double repeat_discount = 0.3;
// After so many barren members, the rest of a family are worth half.
constexpr double family_allowance = 12;
// The members of a merged family are told apart by their places on the screen, up to this one.
constexpr std::size_t last_place_told_apart = 2;
constexpr std::size_t max_parts_of_a_state = 12;
constexpr std::uint32_t max_invited_repeats = 10;
constexpr std::uint32_t races_per_action = 3;
// Bounds the time spent on one decision.
constexpr std::size_t max_states_searched = 400;

double square(double value) { return value * value; }

}  // namespace

void ScreenGraph::Edge::lead_to(const State* state) {
  if (trust == 0) {
    trust = 0.95;
  } else if (to != nullptr && state != nullptr && to->layout == state->layout) {
    trust = (trust + 1) / 2;
  } else {
    trust = std::max(trust / 2, 0.1);
  }
  to = state;
}

bool ScreenGraph::Family::is_merged() const { return unproductive >= 2 * family_allowance; }

bool ScreenGraph::History::is_due_for_race() const {
  return pending_millis && races < races_per_action;
}

double ScreenGraph::History::score_of_a_trial() const {
  if (varied.size() < consulted.size()) return 0.3;
  if (!is_due_for_race()) return 0;
  // A window that a person can hit is likelier to matter than one of a frame.
  return pending_millis > human_gap_millis ? 0.35 : 0.12;
}

// An "OK" that crashed on an empty form may still be the way on from a full one.
double ScreenGraph::Slot::harmless() const {
  const double share = static_cast<double>(history->harms) / std::max(history->tries, 1U);
  return 1 / (square(1 + 6 * square(share) * history->harms) * square(1 + 4.0 * harms));
}

double ScreenGraph::Slot::score() const {
  const double freshness = 1 / (1 + square(history->family->unproductive / family_allowance));
  if (history->tries == 0) return history->prior * freshness;
  if (history->renewals > 0) return history->prior * harmless();
  const double repeat = repeat_discount * (history->fruitful ? 2 : 1) /
                        ((1.0 + tries) * std::sqrt(history->tries) * (1.0 + history->idle));
  const double variant = history->tries < history->variety ? 0.8 / (1 + history->tries) : 0;
  const double trial = history->score_of_a_trial();
  return history->prior * std::min(std::max({repeat, variant, trial}), freshness / 2) * harmless();
}

const ScreenGraph::Mapping& ScreenGraph::mapping_for(const ScreenState& screen) {
  Mapping& mapping = mappings_[screen.hashes.state];
  if (mapping.epoch == epoch_) return mapping;
  mapping = {.epoch = epoch_};
  State state{.id = screen.frame, .layout = screen.hashes.layout};
  for (const Action& action : screen.actions) {
    Family& family = families_.try_emplace(action.family, Family{action.family}).first->second;
    const Fingerprint key =
        action.node && family.is_merged()
            ? mixed(action.family, std::min(action.index, last_place_told_apart))
            : action.key;
    const History untried{.key = key,
                          .family = &family,
                          .prior = action.prior,
                          .variety = static_cast<std::uint32_t>(action.variety)};
    History* history = &histories_.try_emplace(key, untried).first->second;
    if (action.kind == ActionKind::type) history_of_action_[action.key] = history;
    const auto slot = std::ranges::find(state.slots, history, &Slot::history);
    mapping.slot_of.push_back(static_cast<std::size_t>(slot - state.slots.begin()));
    if (slot != state.slots.end()) continue;
    state.slots.push_back({history});
    state.id = mixed(state.id, key);
  }
  mapping.whole = &states_[state.id];
  // It is new, or a saved one that does not fit.
  if (mapping.whole->slots.size() != state.slots.size()) *mapping.whole = std::move(state);
  return mapping;
}

ScreenGraph::State& ScreenGraph::state_for(const ScreenState& screen) {
  State& whole = *mapping_for(screen).whole;
  if (!whole.is_split) return whole;
  const Fingerprint id = mixed(whole.id, screen.hashes.detail);
  if (const auto found = states_.find(id);
      found != states_.end() && found->second.slots.size() == whole.slots.size())
    return found->second;
  if (whole.parts >= max_parts_of_a_state) return whole;
  ++whole.parts;
  State part{.id = id, .layout = whole.layout};
  part.slots.reserve(whole.slots.size());
  for (const Slot& slot : whole.slots) part.slots.push_back({slot.history});
  return states_[id] = std::move(part);
}

ScreenGraph::Slot& ScreenGraph::slot_for(const ScreenState& screen, std::size_t action) {
  return state_for(screen).slots.at(mapping_for(screen).slot_of.at(action));
}

ActionScores ScreenGraph::scores(const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  const State& here = state_for(state);
  const std::vector<std::size_t>& slot_of = mapping_for(state).slot_of;
  ActionScores scores;
  for (const std::size_t index : slot_of) scores.score.push_back(here.slots[index].score());
  if (const auto step = first_step_to_better(here, std::ranges::max(scores.score))) {
    scores.onward = std::ranges::find(slot_of, *step) - slot_of.begin();
  }
  return scores;
}

std::vector<double> ScreenGraph::harmlessness(const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  const State& here = state_for(state);
  std::vector<double> each;
  for (const std::size_t index : mapping_for(state).slot_of) {
    const Slot& slot = here.slots[index];
    each.push_back(slot.harmless() / std::sqrt(1.0 + slot.history->idle));
  }
  return each;
}

// Best first, by the chance of arriving times the discount for the distance.
std::optional<std::size_t> ScreenGraph::first_step_to_better(const State& start, double to_beat) {
  struct Route {
    double weight;
    std::size_t number;  // breaks ties, so that the heap's own order does not
    const State* end;
    std::optional<std::size_t> first_step;

    bool operator<(const Route& other) const {
      return weight != other.weight ? weight < other.weight : number > other.number;
    }
  };
  std::priority_queue<Route> routes;
  routes.push({1, 0, &start, std::nullopt});
  std::size_t route_count = 1;
  std::unordered_set<const State*> searched;
  std::optional<std::size_t> best_step;

  while (!routes.empty() && routes.top().weight > to_beat &&
         searched.size() < max_states_searched) {
    const Route route = routes.top();
    routes.pop();
    if (!searched.insert(route.end).second) continue;
    for (std::size_t index = 0; index < route.end->slots.size(); ++index) {
      const Slot& slot = route.end->slots[index];
      if (const double score = route.weight * slot.score(); score > to_beat) {
        to_beat = score;
        best_step = route.first_step;
      }
      // Not yet taken here, an action probably leads where it did elsewhere.
      const Edge& edge = slot.tries > 0 ? slot.edge : slot.history->edge;
      if (edge.to == nullptr || searched.contains(edge.to)) continue;
      routes.push({route.weight * step_discount * edge.trust * slot.harmless(), route_count++,
                   edge.to, route.first_step.value_or(index)});
    }
  }
  return best_step;
}

void ScreenGraph::count_for_family(const History& history, bool is_news) {
  Family& family = *history.family;
  const bool was_merged = family.is_merged();
  if (is_news) {
    family.unproductive /= 4;
  } else if (history.tries == 0) {
    ++family.unproductive;
  }
  if (family.is_merged() != was_merged) ++epoch_;
}

Outcome ScreenGraph::record(const ScreenState& from, std::size_t action, const Step& step,
                            const ScreenState& to) {
  if (step.result == StepResult::refused) return {};
  const std::scoped_lock lock(mutex_);
  const bool taken = step.result == StepResult::taken;
  Slot& slot = slot_for(from, action);
  History& history = *slot.history;
  const State* destination = taken ? &state_for(to) : nullptr;
  const bool moved = taken && destination != &state_for(from);
  slot.edge.lead_to(moved ? destination : nullptr);
  history.edge.lead_to(moved ? destination : nullptr);

  const bool is_tap = from.actions[action].kind == ActionKind::tap;
  if (taken && is_tap) {
    if (slot.last_layout != 0 && slot.last_layout != to.hashes.layout &&
        slot.last_detail != from.hashes.detail) {
      mapping_for(from).whole->is_split = true;
    }
    slot.last_detail = from.hashes.detail;
    slot.last_layout = to.hashes.layout;
  }
  if (taken && (is_tap || from.actions[action].kind == ActionKind::submit)) {
    if (step.pending_millis) history.pending_millis = step.pending_millis;
    history.consulted.insert(step.consulted.begin(), step.consulted.end());
  }

  const bool is_news = (moved && visits_[to.hashes.layout]++ == 0) || step.new_code;
  count_for_family(history, is_news);
  const bool first_of_its_kind =
      history.tries == 0 && history.family->unproductive < family_allowance;

  if (!taken) {
    // A new worker costs as much as hundreds of events.
    const std::uint32_t harm = step.result == StepResult::lost ? 10 : 1;
    slot.harms += harm;
    history.harms += harm;
  }
  ++slot.tries;
  ++history.tries;
  if (history.renewals > 0) --history.renewals;
  history.idle = moved || step.new_code ? 0 : history.idle + 1;
  history.fruitful = step.new_code;
  const bool says_more = taken && is_tap && to.hashes.state == from.hashes.state &&
                         to.hashes.detail != from.hashes.detail && !from.actions[action].toggles;
  return {.is_news = is_news || first_of_its_kind,
          .invites_repeat = says_more && history.invited_repeats++ < max_invited_repeats};
}

void ScreenGraph::note_read_only(const ScreenState& state, std::size_t action) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slot_for(state, action);
  ++slot.tries;
  slot.history->tries = std::max(slot.history->tries, slot.history->variety);
  ++slot.history->idle;
}

std::optional<Race> ScreenGraph::take_race(const ScreenState& state, std::size_t action) {
  const std::scoped_lock lock(mutex_);
  History& history = *slot_for(state, action).history;
  if (!history.is_due_for_race()) return std::nullopt;
  return Race{history.pending_millis.value_or(0), history.races++};
}

std::optional<Setting> ScreenGraph::take_setting(const ScreenState& state, std::size_t action) {
  const std::scoped_lock lock(mutex_);
  History& history = *slot_for(state, action).history;
  for (const Setting setting : history.consulted) {
    if (history.varied.insert(setting).second) return setting;
  }
  return std::nullopt;
}

void ScreenGraph::renew(Fingerprint key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = history_of_action_.find(key); found != history_of_action_.end())
    ++found->second->renewals;
}

Fingerprint ScreenGraph::abstraction_of(const ScreenState& state) {
  const std::scoped_lock lock(mutex_);
  return state_for(state).id;
}

std::uint32_t ScreenGraph::visits(Fingerprint layout) {
  const std::scoped_lock lock(mutex_);
  return visits_[layout];
}

}  // namespace capuchin
