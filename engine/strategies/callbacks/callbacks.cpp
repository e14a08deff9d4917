#include "strategies/callbacks/callbacks.h"

#include <algorithm>

#include "screen/selector.h"
#include "search/input/counterparts.h"
#include "search/walk/revisit.h"
#include "search/walk/walker.h"
#include "strategies/callbacks/schedule.h"

namespace capuchin {
namespace {

constexpr std::size_t max_cycle_length = 150;
constexpr std::size_t max_calls_in_a_turn = 16;
constexpr int max_idle_backs = 3;
constexpr std::size_t events_without_analysis = 50;  // in one episode
constexpr double corpus_chance = 0.7;
constexpr double virtual_action_chance = 0.3;

void walk(SharedState& shared, Episode& episode, Random& random, std::size_t events) {
  const std::size_t end = episode.length() + events;
  walk_on(shared, episode, random, [&] { return episode.length() >= end; });
}

// Objects live only while their screen does, so each cycle starts where real events have got to.
void go_somewhere(SharedState& shared, Episode& episode, Random& random) {
  if (!random.chance(corpus_chance)) return;
  Actor actor(shared, episode, random);
  revisit(shared, episode, actor, random);
  walk(shared, episode, random, random.below(3));
}

}  // namespace

// One of the paper's cycles: depth first through the activities that the calls open.
class Callbacks::Round {
 public:
  Round(Callbacks& strategy, Episode& episode, Random& random)
      : strategy_(strategy),
        map_(*strategy.map_),
        episode_(episode),
        random_(random),
        prefix_(episode.trace().sequence) {}

  void run() {
    const std::size_t end = episode_.length() + max_cycle_length;
    for (int idle = 0; episode_.running() && episode_.length() < end && idle < max_idle_backs;) {
      if (episode_.screen().owner == ScreenOwner::other_app) {
        ++idle;
        give(random_.chance(0.7) ? Event::accept() : Event::press(keycode::back));
      } else if (take_a_turn()) {
        idle = 0;
      } else if (episode_.screen().owner == ScreenOwner::home) {
        return;
      } else {
        ++idle;
        give(Event::press(keycode::back));
      }
    }
  }

 private:
  void give(const Event& event) {
    episode_.perform(event);
    if (prefix_) prefix_->events.push_back(event);
  }

  // Returns false if all that live here have had theirs.
  bool take_a_turn() {
    // Its nodes are those of one screen, and new code may have made new objects.
    if (searched_ != episode_.state().hashes.content) {
      live_objects_ = episode_.live_objects();
      searched_ = episode_.state().hashes.content;
      if (call_virtual_action()) return true;
    }
    std::vector<std::size_t> live;
    for (std::size_t index = 0; index < map_.callbacks.size(); ++index) {
      const Callback& callback = map_.callbacks[index];
      if (live_objects_.objects.contains(callback.class_name) && !is_initialiser(callback.method))
        live.push_back(index);
    }
    std::unique_lock lock(strategy_.mutex_);
    const std::optional<CallbackSelector::Choice> choice =
        strategy_.selector_.value().next(live, cycle_, random_);
    if (!choice) return false;
    const std::size_t first = strategy_.calls_made_[choice->callback];
    lock.unlock();
    const std::optional<CallbackSelector::Turn> turn = call_all(*choice, first);
    if (!turn) return false;
    lock.lock();
    strategy_.calls_made_[choice->callback] += turn->executed;
    strategy_.selector_.value().note(choice->callback, *turn);
    return true;
  }

  // Compose keeps its listeners behind the actions of its nodes.
  bool call_virtual_action() {
    const Screen& screen = episode_.screen();
    std::vector<NodeRef> nodes = live_objects_.virtual_nodes;
    std::erase_if(nodes, [&](NodeRef node) {
      return !node.in(screen).has(Node::clickable | Node::long_clickable);
    });
    if (nodes.empty() || !random_.chance(virtual_action_chance)) return false;
    const NodeRef node = random_.pick(nodes);
    const EventKind kind = node.in(screen).has(Node::long_clickable) && random_.chance(0.5)
                               ? EventKind::long_press
                               : EventKind::tap;
    give({.kind = kind, .target = selector_of(screen, node, kind), .approximate = true});
    searched_.reset();
    return true;
  }

  // Empty if the user's rules forbid it.
  std::optional<CallbackSelector::Turn> call_all(const CallbackSelector::Choice& choice,
                                                 std::size_t first) {
    const std::vector<Event> calls =
        schedule(map_.callbacks[choice.callback], live_objects_, episode_.screen(),
                 strategy_.solves_arguments_, random_);
    CallbackSelector::Turn turn{.scheduled = calls.size()};
    const std::string activity = episode_.screen().activity;
    while (turn.executed < std::min(calls.size(), max_calls_in_a_turn) && episode_.running() &&
           episode_.screen().activity == activity) {
      const Event& call = calls[(first + turn.executed++) % calls.size()];
      const Step step = make(call, choice.violates && turn.executed == 1);
      if (step.result == StepResult::missed && !call.target) return std::nullopt;
      if (step.new_code || step.declined) searched_.reset();
      turn.new_code = turn.new_code || step.new_code;
      turn.crashed = step.result == StepResult::crashed || episode_.is_swamped();
      turn.hung = step.result == StepResult::lost;
    }
    return turn;
  }

  // What was worth a call is worth the real event too, which is left to the other strategies.
  Step make(const Event& call, bool violates) {
    std::vector<std::vector<Event>> ways;
    if (prefix_ && lead_in_for(call.call).empty()) ways = counterparts_of(call, episode_.screen());
    const Fingerprint layout = episode_.state().hashes.layout;
    Step step = episode_.perform(call);
    const bool is_clear = ways.size() == 1 || (call.target && !ways.empty());
    std::optional<Sequence> suggestion = is_clear ? prefix_ : std::nullopt;
    if (suggestion) std::ranges::copy(ways.front(), std::back_inserter(suggestion->events));
    if (suggestion && (step.new_code || violates))
      strategy_.shared_.suggestions.add(trace_of(*suggestion));
    if (episode_.state().hashes.layout != layout) prefix_ = std::move(suggestion);
    return step;
  }

  Callbacks& strategy_;
  const CallbackMap& map_;
  Episode& episode_;
  Random& random_;
  CallbackSelector::Cycle cycle_;
  LiveObjects live_objects_;
  std::optional<Fingerprint> searched_;  // the content of the screen that it is of
  std::optional<Sequence> prefix_;       // to this screen without a call, if one is known
};

bool Callbacks::take_up_analysis() {
  const std::scoped_lock lock(mutex_);
  if (map_ != nullptr) return true;
  map_ = analysis_.result_of(analysis_.callbacks, events_);
  if (map_ == nullptr) return false;
  selector_.emplace(*map_, follows_dependencies_, stats_);
  calls_made_.resize(map_->callbacks.size());
  for (const Callback& callback : map_->callbacks) {
    if (solves_arguments_) shared_.values.offer(callback.texts, callback.activities);
  }
  return true;
}

void Callbacks::explore(Episode& episode, Random& random) {
  if (take_up_analysis()) {
    go_somewhere(shared_, episode, random);
    Round(*this, episode, random).run();
  } else {
    walk(shared_, episode, random, events_without_analysis);
  }
  const std::scoped_lock lock(mutex_);
  events_ += install_cost + episode.length();
}

StrategyPlugin callbacks_plugin() {
  return {.name = "callbacks",
          .share = 0.15,
          .needs = {.analysis = {.callbacks = true}, .agent = true},
          .options = {{"--without", StrategyOption::Form::words, {"dependencies", "solving"}}},
          .make = make_strategy<Callbacks>};
}

}  // namespace capuchin
