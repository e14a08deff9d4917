#include "strategies/links/links.h"

#include <algorithm>
#include <utility>

#include "search/walk/walker.h"
#include "strategies/links/intent_mutations.h"
#include "strategies/links/loop_detector.h"

namespace capuchin {
namespace {

constexpr std::size_t max_tour_length = 200;
constexpr std::size_t mutations_per_episode = 10;

// The paper's queue holds 200 states, for runs of hours.
constexpr std::size_t short_queue = 12;  // while activities are left to visit
constexpr std::size_t long_queue = 40;
constexpr std::size_t glance = 4;  // after a mutation

bool asks_for_password(const Screen& screen) {
  return std::ranges::any_of(screen.windows, [](const Window& window) {
    return std::ranges::any_of(window.nodes,
                               [](const Node& node) { return node.has(Node::password); });
  });
}

// The open activities, as far as the screens tell.
class Stack {
 public:
  void note(const Screen& screen) {
    if (screen.owner != ScreenOwner::app) return;
    activities_.erase(std::ranges::find(activities_, screen.activity), activities_.end());
    activities_.push_back(screen.activity);
  }

  const std::vector<std::string>& activities() const { return activities_; }

 private:
  std::vector<std::string> activities_;
};

void walk_until_looping(SharedState& shared, Episode& episode, Random& random, Stack& stack,
                        std::size_t queue_size) {
  LoopDetector loops(queue_size);
  const std::size_t end = episode.length() + 3 * queue_size;
  walk_on(shared, episode, random, [&] {
    stack.note(episode.screen());
    return loops.is_looping_after(episode.state().hashes.layout) || episode.length() >= end;
  });
}

}  // namespace

Links::Links(const StrategyContext& context)
    : shared_(context.shared),
      analysis_(context.analysis),
      shard_(context.shard),
      is_alone_(context.is_alone) {}

void Links::take_up_analysis() {
  const IntentMap* best =
      analysis_.result_of(analysis_.intents, mutating_events_ + touring_events_);
  if (best == nullptr) best = map_ == nullptr ? &analysis_.declared : map_;
  if (std::exchange(map_, best) == best) return;
  mutations_.clear();
  for (const EntryPoint& entry_point : map_->entry_points)
    selector_.note_outcome(entry_point.component, false);
  for (Intent& intent : shard_.part_of(mutations_for(*map_))) {
    if (!sent_.contains(fingerprint(to_binary(intent)))) mutations_.push_back(std::move(intent));
  }
}

Step Links::send(const Intent& intent, Episode& episode) {
  Step step = episode.perform({.kind = EventKind::intent, .intent = intent});
  const std::scoped_lock lock(mutex_);
  selector_.note_outcome(intent.component, !episode.running() && !step.new_code,
                         step.result == StepResult::lost);
  return step;
}

std::optional<Intent> Links::next_mutation() {
  const std::scoped_lock lock(mutex_);
  while (!mutations_.empty() && selector_.is_futile(mutations_.front().component))
    mutations_.pop_front();
  if (mutations_.empty()) return std::nullopt;
  Intent intent = std::move(mutations_.front());
  mutations_.pop_front();
  sent_.insert(fingerprint(to_binary(intent)));
  return intent;
}

// What a forced intent has left behind would make the crashes of later ones look forced too.
void Links::send_mutations(Episode& episode, Random& random) {
  Stack stack;
  for (std::size_t count = 0; count < mutations_per_episode && episode.running(); ++count) {
    const std::optional<Intent> intent = next_mutation();
    if (!intent) return;
    const Step step = send(*intent, episode);
    if (step.new_code && episode.screen().activity == intent->component)
      walk_until_looping(shared_, episode, random, stack, glance);
    if (intent->forced) return;
  }
}

void Links::tour(Episode& episode, Random& random) {
  const std::size_t start = episode.length();
  Stack stack;
  stack.note(episode.screen());
  // Much that an activity needs is put in place by those before it.
  if (random.chance(0.5)) walk_until_looping(shared_, episode, random, stack, short_queue);
  for (std::size_t visits = 0;
       episode.running() && episode.length() + visits < start + max_tour_length; ++visits) {
    std::unique_lock lock(mutex_);
    const std::optional<ActivitySelector::Visit> visit =
        selector_.next(*map_, episode.intents(), stack.activities(), random);
    lock.unlock();
    if (!visit) return;
    for (std::size_t backs = 0; backs < visit->backs; ++backs)
      episode.perform(Event::press(keycode::back));
    stack.note(episode.screen());
    if (send(visit->intent, episode).result != StepResult::taken) continue;
    if (episode.screen().activity == visit->activity) {
      walk_until_looping(shared_, episode, random, stack, visit->is_new ? short_queue : long_queue);
    } else if (asks_for_password(episode.screen())) {
      lock.lock();
      selector_.put_off(visit->activity);
    }
  }
}

void Links::explore(Episode& episode, Random& random) {
  std::unique_lock lock(mutex_);
  take_up_analysis();
  // Other strategies reach most screens too, but none of them sends malformed intents.
  const std::size_t mutated_per_toured = is_alone_ ? 1 : 3;
  const bool mutates =
      !mutations_.empty() && mutating_events_ <= mutated_per_toured * touring_events_;
  lock.unlock();
  mutates ? send_mutations(episode, random) : tour(episode, random);
  lock.lock();
  (mutates ? mutating_events_ : touring_events_) += install_cost + episode.length();
}

StrategyPlugin links_plugin() {
  return {.name = "links",
          .share = 0.25,
          .needs = {.analysis = {.intents = true}, .without_agent = "opens only what is exported"},
          .enters_by_intents = true,
          .make = make_strategy<Links>};
}

}  // namespace capuchin
