#include "search/discoveries.h"

#include <algorithm>
#include <utility>

#include "oracles/rare_input.h"

namespace capuchin {
namespace {

constexpr std::size_t stretch = 512;  // of probes

// The compiler makes vector code of a loop that has a fixed length and no branch.
bool has_new_hit(const std::uint8_t* probes, const std::uint8_t* known) {
  std::uint8_t found = 0;
  for (std::size_t i = 0; i < stretch; ++i)
    found |= static_cast<std::uint8_t>(probes[i] & (known[i] - 1U));
  return found != 0;
}

std::optional<Sequence> by_users_way(const Sequence& sequence, const IntentLog& log) {
  const std::vector<Event>& events = sequence.events;
  const auto last = std::find_if(events.rbegin(), events.rend(), [](const Event& event) {
    return !event.intent.component.empty();
  });
  if (last == events.rend()) return std::nullopt;
  std::optional<Sequence> way = log.users_way_to(last->intent.component);
  if (way) way->events.insert(way->events.end(), last.base(), events.end());
  return way;
}

}  // namespace

bool Discoveries::add_violation(const Signature& signature, const Trace& trace,
                                std::string_view found_by, std::size_t job) {
  const std::scoped_lock lock(mutex_);
  auto bucket = std::ranges::find_if(
      buckets_, [&](const Bucket& known) { return signature.is_named(known.signature.id); });
  const bool is_new = bucket == buckets_.end();
  if (is_new) bucket = buckets_.insert(bucket, {signature, std::string(found_by), job});
  ++bucket->count;
  bucket->signature.former_ids.insert(signature.former_ids.begin(), signature.former_ids.end());
  bucket->signature.former_ids.erase(bucket->signature.id);

  // The others are spares, for when the shortest does not replay.
  constexpr std::size_t kept_traces = 3;
  std::vector<Trace>& traces = bucket->traces;
  if (std::ranges::count(traces, trace.sequence, &Trace::sequence) > 0) return false;
  const auto cost = [](const Trace& kept) { return cost_of(kept.sequence); };
  traces.insert(std::ranges::upper_bound(traces, cost(trace), {}, cost), trace);
  if (traces.size() > kept_traces) traces.pop_back();
  return is_new;
}

std::optional<std::size_t> Discoveries::add_screen(const Screen& screen, const ScreenState& state,
                                                   const Trace& trace,
                                                   std::optional<std::size_t> from) {
  if (screen.owner != ScreenOwner::app) return from;
  const std::scoped_lock lock(mutex_);
  activities_.insert(screen.activity);
  layouts_.insert(state.hashes.layout);
  saw_widgets_ = saw_widgets_ || state.has_widgets;
  return mapper_.visit(screen, state, trace, from);
}

void Discoveries::add_users_step(std::size_t page, const Screen& screen, const ScreenState& state,
                                 const std::vector<std::string>& limits, const std::string& fatal) {
  const std::scoped_lock lock(mutex_);
  if (screen.owner == ScreenOwner::app) mapper_.note_user(page, screen, state);
  if (screen.owner == ScreenOwner::other_app)
    mapper_.note_obstacle(page, std::string(obstacle::other_app) + screen.activity, {.count = 1});
  for (const std::string& what : limits) mapper_.note_obstacle(page, what, {.count = 1});
  if (!fatal.empty()) mapper_.note_obstacle(page, fatal, {.fatal = 1});
}

void Discoveries::add_limit(const Screen& screen, bool ended_app) {
  const std::scoped_lock lock(mutex_);
  if (screen.owner == ScreenOwner::app) out_of_reach_.activities.insert(screen.activity);
  if (ended_app) ++out_of_reach_.events;
}

bool Discoveries::add_probes(ByteView probes, bool after_call) {
  const std::scoped_lock lock(mutex_);
  Bytes& known = after_call ? probes_after_calls_ : probes_;
  known.resize(probes.size());
  hits_.first.resize(probes.size());
  hits_.first_without_calls.resize(probes.size());
  // This runs after every event, and nearly every stretch is unchanged.
  bool grew = false;
  for (std::size_t start = 0; start < probes.size(); start += stretch) {
    const std::size_t end = std::min(start + stretch, probes.size());
    if (end - start == stretch && !has_new_hit(&probes[start], &known[start])) continue;
    for (std::size_t probe = start; probe < end; ++probe) {
      if (probes[probe] == 0 || std::exchange(known[probe], 1) != 0) continue;
      if (after_call && hits_.first[probe] != 0) continue;
      if (!std::exchange(grew, true)) hits_.moments.push_back(clock_());
      const auto moment = static_cast<std::uint32_t>(hits_.moments.size());
      if (hits_.first[probe] == 0) hits_.first[probe] = moment;
      if (!after_call) hits_.first_without_calls[probe] = moment;
    }
  }
  return grew;
}

void Discoveries::resume(std::vector<Bucket> buckets, const ScreenMap& map, OutOfReach out_of_reach,
                         ProbeHits hits, bool saw_widgets) {
  const std::scoped_lock lock(mutex_);
  buckets_ = std::move(buckets);
  mapper_.absorb(map);
  for (const MapPage& page : map) {
    activities_.insert(page.thumbnail.activity);
    layouts_.insert(page.layouts.begin(), page.layouts.end());
  }
  out_of_reach_ = std::move(out_of_reach);
  saw_widgets_ = saw_widgets;
  hits_ = std::move(hits);
  if (hits_.first_without_calls.empty()) {
    hits_.first_without_calls = hits_.first;
  } else {
    probes_after_calls_ = ever_hit(hits_.first);
  }
  probes_ = ever_hit(hits_.first_without_calls);
}

std::vector<Bucket> Discoveries::buckets(
    const std::function<bool(const Bucket&)>& is_wanted) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bucket> all;
  std::ranges::copy_if(buckets_, std::back_inserter(all), is_wanted);
  for (Bucket& bucket : all)
    bucket.by_users_way = by_users_way(bucket.traces.front().sequence, intents_);
  return all;
}

std::size_t Discoveries::bucket_count() const {
  const std::scoped_lock lock(mutex_);
  return buckets_.size();
}

std::set<std::string> Discoveries::activities() const {
  const std::scoped_lock lock(mutex_);
  return activities_;
}

std::size_t Discoveries::layout_count() const {
  const std::scoped_lock lock(mutex_);
  return layouts_.size();
}

bool Discoveries::saw_widgets() const {
  const std::scoped_lock lock(mutex_);
  return saw_widgets_;
}

OutOfReach Discoveries::out_of_reach() const {
  const std::scoped_lock lock(mutex_);
  return out_of_reach_;
}

ScreenMapper Discoveries::mapper() const {
  const std::scoped_lock lock(mutex_);
  return mapper_;
}

ProbeHits Discoveries::probes() const {
  const std::scoped_lock lock(mutex_);
  ProbeHits hits = hits_;
  if (probes_after_calls_.empty()) hits.first_without_calls.clear();
  return hits;
}

}  // namespace capuchin
