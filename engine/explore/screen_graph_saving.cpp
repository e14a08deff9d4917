#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "explore/screen_graph.h"
#include "saved_run.pb.h"

namespace capuchin {
namespace {

using Model = stored::Model;

double share_of(double number) { return std::isfinite(number) ? std::clamp(number, 0.0, 1.0) : 0; }

std::uint32_t bits_of(const std::set<Setting>& settings) {
  return (settings.contains(Setting::network) ? Model::NETWORK : 0) |
         (settings.contains(Setting::ringer) ? Model::RINGER : 0);
}

std::set<Setting> settings_of(std::uint32_t bits) {
  std::set<Setting> settings;
  if ((bits & Model::NETWORK) != 0) settings.insert(Setting::network);
  if ((bits & Model::RINGER) != 0) settings.insert(Setting::ringer);
  return settings;
}

}  // namespace

class ScreenGraph::Writer {
 public:
  explicit Writer(Model& model) : model_(model) {}

  void add(const History& history) {
    numbers_[&history] = static_cast<std::uint32_t>(model_.actions_size());
    Model::Action& out = *model_.add_actions();
    out.set_key(history.key);
    out.set_family(history.family->key);
    out.set_barren(history.family->barren);
    out.set_promise(history.promise);
    out.set_variety(history.variety);
    out.set_tries(history.tries);
    out.set_idle(history.idle);
    out.set_harms(history.harms);
    out.set_invited_repeats(history.invited_repeats);
    out.set_races(history.races);
    if (history.pending_millis) out.set_pending_millis(*history.pending_millis);
    out.set_consulted(bits_of(history.consulted));
    out.set_varied(bits_of(history.varied));
    out.set_fruitful(history.fruitful);
    write(history.edge, *out.mutable_edge());
  }

  // After all histories.
  void add(const State& state) {
    Model::State& out = *model_.add_states();
    out.set_id(state.id);
    out.set_layout(state.layout);
    out.set_is_split(state.is_split);
    out.set_parts(state.parts);
    for (const Slot& slot : state.slots) {
      if (slot.tries > 0) write(slot, out.actions_size(), *out.add_trials());
      out.add_actions(numbers_.at(slot.history));
    }
  }

 private:
  static void write(const Edge& edge, Model::Edge& out) {
    if (edge.to != nullptr) out.set_to(edge.to->id);
    out.set_trust(edge.trust);
  }

  static void write(const Slot& slot, int index, Model::Trial& out) {
    out.set_index(static_cast<std::uint32_t>(index));
    out.set_tries(slot.tries);
    out.set_harms(slot.harms);
    out.set_last_detail(slot.last_detail);
    out.set_last_layout(slot.last_layout);
    write(slot.edge, *out.mutable_edge());
  }

  Model& model_;
  std::unordered_map<const History*, std::uint32_t> numbers_;
};

class ScreenGraph::Reader {
 public:
  explicit Reader(ScreenGraph& graph) : graph_(graph) {}

  void add(const Model::Action& action) {
    Family& family = graph_.families_[action.family()];
    family = {action.family(), std::max(family.barren, action.barren())};
    const auto [entry, is_new] = graph_.histories_.try_emplace(action.key());
    histories_.push_back(&entry->second);
    if (!is_new && entry->second.tries >= action.tries()) return;
    entry->second = {.key = action.key(),
                     .family = &family,
                     .promise = share_of(action.promise()),
                     .variety = action.variety(),
                     .tries = action.tries(),
                     .idle = action.idle(),
                     .harms = action.harms(),
                     .invited_repeats = action.invited_repeats(),
                     .races = action.races(),
                     .consulted = settings_of(action.consulted()),
                     .varied = settings_of(action.varied()),
                     .fruitful = action.fruitful(),
                     .edge = edge_of(action.edge())};
    if (action.has_pending_millis()) entry->second.pending_millis = action.pending_millis();
  }

  // After all actions.
  void add(const Model::State& saved) {
    State& state = state_with(saved.id());
    if (state.slots.empty()) {
      state.layout = saved.layout();
      for (const std::uint32_t number : saved.actions()) {
        if (number >= histories_.size()) throw BadInput("its model names an unknown action");
        state.slots.push_back({histories_[number]});
      }
    }
    state.is_split = state.is_split || saved.is_split();
    state.parts = std::max<std::size_t>(state.parts, saved.parts());
    for (const Model::Trial& trial : saved.trials()) {
      if (trial.index() >= state.slots.size()) throw BadInput("its model names an unknown action");
      Slot& slot = state.slots[trial.index()];
      if (slot.tries >= trial.tries()) continue;
      slot = {slot.history,          trial.tries(),       trial.harms(),
              edge_of(trial.edge()), trial.last_detail(), trial.last_layout()};
    }
  }

 private:
  State& state_with(Fingerprint id) {
    return graph_.states_.try_emplace(id, State{.id = id}).first->second;
  }

  Edge edge_of(const Model::Edge& edge) {
    return {edge.has_to() ? &state_with(edge.to()) : nullptr, share_of(edge.trust())};
  }

  ScreenGraph& graph_;
  std::vector<History*> histories_;
};

std::string ScreenGraph::saved() {
  Model model;
  {
    const std::scoped_lock lock(mutex_);
    Writer writer(model);
    for (const auto& [key, history] : histories_) writer.add(history);
    for (const auto& [id, state] : states_) writer.add(state);
    for (const auto& [layout, count] : visits_) {
      Model::Visits& visits = *model.add_visits();
      visits.set_layout(layout);
      visits.set_count(count);
    }
  }
  return model.SerializeAsString();
}

void ScreenGraph::absorb(const std::string& saved) {
  Model model;
  if (!model.ParseFromString(saved)) throw BadInput("its model is damaged");
  const std::scoped_lock lock(mutex_);
  Reader reader(*this);
  for (const Model::Action& action : model.actions()) reader.add(action);
  for (const Model::State& state : model.states()) reader.add(state);
  for (const Model::Visits& visits : model.visits())
    visits_[visits.layout()] = std::max(visits_[visits.layout()], visits.count());
  ++epoch_;
}

}  // namespace capuchin
