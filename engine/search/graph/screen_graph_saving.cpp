#include <algorithm>
#include <cmath>

#include "formats/binary.h"
#include "search/graph/screen_graph.h"

namespace capuchin {
namespace {

double share_of(double number) { return std::isfinite(number) ? std::clamp(number, 0.0, 1.0) : 0; }

// It is stored as a bit for each setting.
void settings_field(auto& list, int number, std::set<Setting>& settings) {
  std::uint32_t bits = 0;
  for (const Setting setting : settings) bits |= 1U << static_cast<unsigned>(setting);
  list(number, bits);
  for (const Setting setting : {Setting::network, Setting::ringer}) {
    if ((bits >> static_cast<unsigned>(setting) & 1U) != 0) settings.insert(setting);
  }
}

}  // namespace

// A copy of the graph, with ids and indices beside its pointers.
struct ScreenGraph::Saved {
  struct Link {
    std::optional<Fingerprint> to;
    double trust = 0;

    static Link of(const Edge& edge) {
      return {edge.to != nullptr ? std::optional(edge.to->id) : std::nullopt, edge.trust};
    }

    void fields(auto& list) {
      list(1, to, field::hash);
      list(2, trust);
    }
  };

  struct Action {
    History history;
    Family family;
    Link link;

    void fields(auto& list) {
      list(1, history.key, field::hash);
      list(2, family.key, field::hash);
      list(3, family.unproductive);
      list(4, history.prior);
      list(5, history.variety);
      list(6, history.tries);
      list(7, history.idle);
      list(8, history.harms);
      list(9, history.invited_repeats);
      list(10, history.races);
      list(11, history.pending_millis);
      settings_field(list, 12, history.consulted);
      settings_field(list, 13, history.varied);
      list(14, history.fruitful);
      list(15, link);
    }
  };

  // What came of one of a state's actions.
  struct Trial {
    std::size_t index = 0;
    Slot slot;
    Link link;

    void fields(auto& list) {
      list(1, index);
      list(2, slot.tries);
      list(3, slot.harms);
      list(4, link);
      list(5, slot.last_detail, field::hash);
      list(6, slot.last_layout, field::hash);
    }
  };

  struct Vertex {
    State state;  // without its slots
    std::vector<std::size_t> actions;
    std::vector<Trial> trials;

    void fields(auto& list) {
      list(1, state.id, field::hash);
      list(2, state.layout, field::hash);
      list(3, state.is_split);
      list(4, state.parts);
      list(5, actions);
      list(6, trials);
    }
  };

  std::vector<Action> actions;
  std::vector<Vertex> vertices;
  std::unordered_map<Fingerprint, std::uint32_t> visits;

  void fields(auto& list) {
    list(1, actions);
    list(2, vertices);
    list(3, visits, field::hash);
  }
};

std::string ScreenGraph::saved() {
  std::unique_lock lock(mutex_);
  Saved saved{.visits = visits_};
  std::unordered_map<const History*, std::size_t> indices;
  for (const auto& [key, history] : histories_) {
    indices[&history] = saved.actions.size();
    saved.actions.push_back({history, *history.family, Saved::Link::of(history.edge)});
  }
  for (const auto& [id, state] : states_) {
    Saved::Vertex& vertex = saved.vertices.emplace_back();
    vertex.state = {id, state.layout, {}, state.is_split, state.parts};
    for (const Slot& slot : state.slots) {
      if (slot.tries > 0)
        vertex.trials.push_back({vertex.actions.size(), slot, Saved::Link::of(slot.edge)});
      vertex.actions.push_back(indices.at(slot.history));
    }
  }
  lock.unlock();
  return to_binary(saved);
}

void ScreenGraph::absorb(const std::string& saved) {
  auto [actions, vertices, visits] = from_binary<Saved>(saved);
  const std::scoped_lock lock(mutex_);
  const auto state_with = [this](Fingerprint id) {
    return &states_.try_emplace(id, State{.id = id}).first->second;
  };
  const auto edge_of = [&](const Saved::Link& link) {
    return Edge{link.to ? state_with(*link.to) : nullptr, share_of(link.trust)};
  };

  std::vector<History*> by_index;
  for (auto& [history, family, link] : actions) {
    history.family = &families_[family.key];
    *history.family = {family.key, std::max(history.family->unproductive, family.unproductive)};
    const auto [known, is_new] = histories_.try_emplace(history.key);
    by_index.push_back(&known->second);
    if (!is_new && known->second.tries >= history.tries) continue;
    history.prior = share_of(history.prior);
    history.edge = edge_of(link);
    known->second = history;
  }
  for (Saved::Vertex& vertex : vertices) {
    State& state = *state_with(vertex.state.id);
    if (state.slots.empty()) {
      state.layout = vertex.state.layout;
      for (const std::size_t index : vertex.actions) {
        require_sound(index < by_index.size(), "model");
        state.slots.push_back({by_index[index]});
      }
    }
    state.is_split = state.is_split || vertex.state.is_split;
    state.parts = std::max(state.parts, vertex.state.parts);
    for (auto& [index, slot, link] : vertex.trials) {
      require_sound(index < state.slots.size(), "model");
      if (state.slots[index].tries >= slot.tries) continue;
      slot.history = state.slots[index].history;
      slot.edge = edge_of(link);
      state.slots[index] = slot;
    }
  }
  for (const auto& [layout, count] : visits) visits_[layout] = std::max(visits_[layout], count);
  ++epoch_;
}

}  // namespace capuchin
