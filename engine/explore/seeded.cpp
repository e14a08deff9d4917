#include "explore/seeded.h"

#include <algorithm>

#include "explore/guided/actor.h"

namespace capuchin {
namespace {

constexpr int max_misses = 8;

}  // namespace

bool Seeded::is_finished() {
  const std::scoped_lock lock(mutex_);
  return left_.empty();
}

std::vector<Event> Seeded::next_for(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  if (left_.empty()) return {};
  auto next = std::ranges::find(left_, entry, &Sequence::entry);
  if (next == left_.end()) next = left_.begin();
  std::vector<Event> events = std::move(next->events);
  left_.erase(next);
  return events;
}

void Seeded::explore(Episode& episode, Random& random) {
  const std::vector<Event> events = next_for(episode.trace().sequence.entry);
  // A login may have been taken already.
  auto next = std::ranges::mismatch(events, episode.trace().sequence.events).in1;
  Actor actor(knowledge_, episode, random);
  for (int misses = 0; next != events.end() && episode.running() && misses < max_misses; ++next) {
    misses = actor.perform({&*next, 1}) == StepResult::missed ? misses + 1 : 0;
  }
  // The stock takes only what has a step after it.
  episode.perform(Event::wait(0));
  actor.finish();
}

}  // namespace capuchin
