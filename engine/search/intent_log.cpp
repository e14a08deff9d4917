#include "search/intent_log.h"

#include <algorithm>

namespace capuchin {
namespace {

constexpr std::size_t max_sent = 3;
constexpr std::size_t max_missed = 16;

}  // namespace

void IntentLog::add(const std::string& before, const Observation& seen, const Trace& trace) {
  const bool has_moved = seen.screen.owner == ScreenOwner::app && seen.screen.activity != before;
  if (!has_moved && seen.sent.empty() && seen.missed.empty()) return;
  const std::vector<Event>& events = trace.sequence.events;
  const bool by_the_app = !events.empty() && events.back().intent.component.empty();

  const std::scoped_lock lock(mutex_);
  for (const Intent& intent : seen.sent) {
    Stats& record = records_[intent.component];
    if (by_the_app) record.predecessors.insert(before);
    if (record.sent.size() < max_sent && std::ranges::count(record.sent, intent) == 0)
      record.sent.push_back(intent);
  }
  for (const Intent& intent : seen.missed) {
    std::vector<Extra>& missed = records_[intent.component].missed;
    for (const Extra& extra : intent.extras) {
      if (missed.size() < max_missed && std::ranges::count(missed, extra.key, &Extra::key) == 0)
        missed.push_back(extra);
    }
  }
  if (!has_moved) return;
  Stats& record = records_[seen.screen.activity];
  record.visited = true;
  if (by_the_app) record.predecessors.insert(before);
  const bool is_shorter = !record.users_way || events.size() < record.users_way->events.size();
  if (is_shorter && trace.sequence.reach() == Reach::user) record.users_way = trace.sequence;
}

bool IntentLog::has_visited(const std::string& activity) const {
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(activity);
  return found != records_.end() && found->second.visited;
}

bool IntentLog::has_edge(const std::string& from, const std::string& to) const {
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(to);
  return found != records_.end() && found->second.predecessors.contains(from);
}

IntentLog::Stats IntentLog::record_of(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(name);
  return found == records_.end() ? Stats() : found->second;
}

std::vector<Intent> IntentLog::sent_to(const std::string& component) const {
  return record_of(component).sent;
}

std::vector<Extra> IntentLog::missed_by(const std::string& component) const {
  return record_of(component).missed;
}

std::optional<Sequence> IntentLog::users_way_to(const std::string& activity) const {
  return record_of(activity).users_way;
}

}  // namespace capuchin
