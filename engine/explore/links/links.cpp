#include "explore/links/links.h"

#include <algorithm>
#include <utility>

#include "explore/guided/guided.h"
#include "explore/links/loop_detector.h"
#include "explore/links/probes.h"

namespace capuchin {
namespace {

constexpr std::size_t max_tour_length = 200;
constexpr std::size_t probes_per_episode = 10;

// The paper's queue holds 200 states, for runs of hours.
constexpr std::size_t short_queue = 12;  // while activities are left to visit
constexpr std::size_t long_queue = 40;
constexpr std::size_t glance = 4;  // after a probe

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

void walk_until_looping(Knowledge& knowledge, Episode& episode, Random& random, Stack& stack,
                        std::size_t queue_size) {
  LoopDetector loops(queue_size);
  const std::size_t end = episode.length() + 3 * queue_size;
  walk_on(knowledge, episode, random, [&] {
    stack.note(episode.screen());
    return loops.is_looping_after(episode.state().place.layout) || episode.length() >= end;
  });
}

}  // namespace

Links::Links(Knowledge& knowledge) : knowledge_(knowledge), map_(&knowledge.analysis.declared) {
  std::ranges::move(knowledge_.tactics.shard.part_of(probes_for(*map_)),
                    std::back_inserter(probes_));
}

void Links::take_up_analysis() {
  const Analysis& analysis = knowledge_.analysis;
  const IntentMap* full = analysis.result_of(analysis.intents, probing_events_ + touring_events_);
  if (full == nullptr || std::exchange(map_, full) == full) return;
  probes_.clear();
  for (const Door& door : map_->doors) itinerary_.note_outcome(door.component, false);
  for (Intent& intent : knowledge_.tactics.shard.part_of(probes_for(*map_))) {
    if (std::ranges::count(early_probes_, intent) == 0) probes_.push_back(std::move(intent));
  }
}

Step Links::send(const Intent& intent, Episode& episode) {
  Step step = episode.perform({.kind = EventKind::intent, .intent = intent});
  const std::scoped_lock lock(mutex_);
  itinerary_.note_outcome(intent.component, !episode.running() && !step.new_code,
                          step.result == StepResult::lost);
  return step;
}

std::optional<Intent> Links::next_probe() {
  const std::scoped_lock lock(mutex_);
  while (!probes_.empty() && itinerary_.is_futile(probes_.front().component)) probes_.pop_front();
  if (probes_.empty()) return std::nullopt;
  Intent intent = std::move(probes_.front());
  probes_.pop_front();
  if (map_ == &knowledge_.analysis.declared) early_probes_.push_back(intent);
  return intent;
}

// What a forced intent has left behind would make the crashes of later ones look forced too.
void Links::probe(Episode& episode, Random& random) {
  Stack stack;
  for (std::size_t count = 0; count < probes_per_episode && episode.running(); ++count) {
    const std::optional<Intent> intent = next_probe();
    if (!intent) return;
    const Step step = send(*intent, episode);
    if (step.new_code && episode.screen().activity == intent->component)
      walk_until_looping(knowledge_, episode, random, stack, glance);
    if (intent->forced) return;
  }
}

void Links::tour(Episode& episode, Random& random) {
  const std::size_t start = episode.length();
  Stack stack;
  stack.note(episode.screen());
  // Much that an activity needs is put in place by those before it.
  if (random.chance(0.5)) walk_until_looping(knowledge_, episode, random, stack, short_queue);
  for (std::size_t stops = 0;
       episode.running() && episode.length() + stops < start + max_tour_length; ++stops) {
    std::unique_lock lock(mutex_);
    const std::optional<Itinerary::Stop> stop =
        itinerary_.next(*map_, episode.intents(), stack.activities(), random);
    lock.unlock();
    if (!stop) return;
    for (std::size_t backs = 0; backs < stop->backs; ++backs)
      episode.perform(Event::press(keycode::back));
    stack.note(episode.screen());
    if (send(stop->intent, episode).result != StepResult::taken) continue;
    if (episode.screen().activity == stop->activity) {
      walk_until_looping(knowledge_, episode, random, stack,
                         stop->is_new ? short_queue : long_queue);
    } else if (asks_for_password(episode.screen())) {
      lock.lock();
      itinerary_.put_off(stop->activity);
    }
  }
}

void Links::explore(Episode& episode, Random& random) {
  std::unique_lock lock(mutex_);
  take_up_analysis();
  // Other strategies reach most screens too, but none of them sends malformed intents.
  const std::size_t probed_per_toured = knowledge_.has_several_strategies ? 3 : 1;
  const bool probes = !probes_.empty() && probing_events_ <= probed_per_toured * touring_events_;
  lock.unlock();
  probes ? probe(episode, random) : tour(episode, random);
  lock.lock();
  (probes ? probing_events_ : touring_events_) += install_cost + episode.length();
}

}  // namespace capuchin
