#include "triage/triage_queue.h"

#include <algorithm>

#include "oracles/rare_input.h"
#include "search/input/counterparts.h"

namespace capuchin {
namespace {

// The events that minimizing may take: for one finding while exploring,
constexpr std::uint64_t events_each = 4000;
// and for all that are left at the end, unless that leaves one with less than the least.
constexpr std::uint64_t events_for_the_rest = 16'000;
constexpr std::uint64_t least_events_each = 1000;
// Long steps are taken several times for the verdict and the pictures, so cutting them pays.
constexpr std::uint64_t least_events_per_step = 8;

// A note fails no run, so it gets little beyond the shortcuts that are known.
constexpr std::uint64_t events_for_a_note = 400;
// While exploring, a possible error is taken up at once, unless triage is so far ahead of
// exploring.
constexpr std::uint64_t most_lead = 2000;
// The others wait until triage has had less than this share of the events, and until a few more
// episodes have had the chance to find a shorter way.
constexpr std::uint64_t explored_per_triaged = 5;
constexpr std::uint64_t head_start = 1000;

// Crashes after direct calls are many, and mostly no bugs. Those left when this is spent get no
// trial.
constexpr std::uint64_t least_events_for_calls = 1000;
constexpr std::uint64_t most_events_for_calls = 6000;
constexpr std::uint64_t events_each_call = 200;

bool needs_a_call(const Bucket& bucket) { return bucket.traces.front().sequence.has_call(); }

// Of the crashes after direct calls, those that a user's event may be behind come first.
auto turn_of(const Bucket& bucket) {
  const Sequence& sequence = bucket.traces.front().sequence;
  return std::tuple(severity_of(bucket), needs_a_call(bucket),
                    needs_a_call(bucket) && !may_have_real_cause(bucket), sequence.events.size());
}

// A screen diff that has replayed may be no more than a hint, however often it is known.
bool has_best_verdict(const Finding& finding) {
  return finding.verdict <=
         (finding.signature.violation.diff ? Verdict::likely : Verdict::confirmed);
}

// Steps that never replayed cannot be. The review of direct calls has a budget of its own.
bool can_be_minimized(const Finding& finding) {
  const bool has_replayed = finding.verdict != Verdict::unlikely || !finding.sequence.is_faithful();
  return has_replayed && !finding.sequence.has_call();
}

}  // namespace

Severity severity_of(const Bucket& bucket) {
  return severity_if_confirmed(bucket.signature.violation, bucket.traces.front().sequence);
}

bool may_have_real_cause(const Bucket& bucket) {
  const std::vector<Event>& events = bucket.traces.front().sequence.events;
  return events.empty() || events.back().kind != EventKind::call || has_counterparts(events.back());
}

TriageQueue::TriageQueue(Discoveries& discoveries, std::function<void(const Finding&)> announce,
                         std::uint64_t budget_divisor)
    : discoveries_(discoveries), announce_(std::move(announce)), budget_divisor_(budget_divisor) {}

std::vector<Bucket> TriageQueue::resume(const std::vector<Finding>& findings,
                                        std::vector<Bucket> open) {
  const std::scoped_lock lock(mutex_);
  for (const Finding& finding : findings) {
    const std::string& id = finding.signature.id;
    auto bucket = std::ranges::find(open, id, [](const Bucket& each) { return each.signature.id; });
    if (bucket == open.end()) {
      bucket = open.insert(bucket, {.signature = finding.signature,
                                    .found_by = finding.found_by,
                                    .traces = {trace_of(finding.sequence, finding.screens)}});
    }
    bucket->count = finding.count;
    if (!finding.triaged) continue;
    claimed_.insert(id);
    verdicts_[id] = {finding, finding.count};
  }
  return open;
}

void TriageQueue::adopt(const Finding& finding) {
  const std::scoped_lock lock(mutex_);
  claimed_.insert(finding.signature.id);
  verdicts_.try_emplace(finding.signature.id, Triaged{finding, 1}).first->second.is_adopted = true;
}

void TriageQueue::add_violation(const Signature& signature, Trace trace, std::size_t job) {
  for (Event& event : trace.sequence.events) event.inserted = false;
  const auto is_as_near = [&](const Bucket& known) {
    return signature.is_named(known.signature.id) &&
           remoteness_of(known.traces.front().sequence) <= remoteness_of(trace.sequence);
  };
  // Direct calls lead to ever more crashes, and most of those are no bugs.
  if (trace.sequence.has_call() || !discoveries_.buckets(is_as_near).empty()) return;
  discoveries_.add_violation(signature, trace, "triage", job);
}

std::optional<Bucket> TriageQueue::claim(std::size_t job, std::uint64_t events_explored) {
  const std::scoped_lock lock(mutex_);
  explored_ = events_explored;
  if (spent_ > events_explored + most_lead) return std::nullopt;
  const bool has_time_for_all = events_explored >= head_start + spent_ * explored_per_triaged;
  // A user's way to a forced crash may still turn up.
  std::vector<Bucket> due = discoveries_.buckets([&](const Bucket& bucket) {
    return bucket.job == job && !claimed_.contains(bucket.signature.id) &&
           !bucket.traces.front().sequence.is_forced() &&
           (has_time_for_all || severity_of(bucket) == Severity::error);
  });
  if (due.empty()) return std::nullopt;
  std::ranges::stable_sort(due, {}, turn_of);
  claimed_.insert(due.front().signature.id);
  return std::move(due.front());
}

bool TriageQueue::awaits_verdict(const Bucket& bucket) const {
  const auto found = verdicts_.find(bucket.signature.id);
  if (found == verdicts_.end()) return true;
  const Finding& finding = found->second.finding;
  return bucket.count != found->second.count &&
         (!has_best_verdict(finding) ||
          remoteness_of(bucket.traces.front().sequence) < remoteness_of(finding.sequence));
}

std::vector<Bucket> TriageQueue::unconfirmed_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bucket> open =
      discoveries_.buckets([this](const Bucket& bucket) { return awaits_verdict(bucket); });
  std::ranges::stable_sort(open, {}, turn_of);
  return open;
}

std::vector<Bucket> TriageQueue::open_cases() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bucket> open;
  for (Bucket& bucket : discoveries_.buckets()) {
    if (!awaits_verdict(bucket)) {
      const auto& [finding, count, is_adopted] = verdicts_.at(bucket.signature.id);
      const bool is_shortest = cost_of(finding.sequence) <= cost_of(bucket.traces.front().sequence);
      if (is_adopted || !can_be_minimized(finding)) continue;
      if (is_shortest ? finding.minimized : finding.minimized && bucket.count == count) continue;
      bucket.traces.insert(is_shortest ? bucket.traces.begin() : bucket.traces.end(),
                           trace_of(finding.sequence, finding.screens));
      // Other steps may call for other answers.
      for (Trace& trace : bucket.traces) trace.sequence.answers = {};
    }
    open.push_back(std::move(bucket));
  }
  std::ranges::stable_sort(open, {}, turn_of);
  return open;
}

Finding TriageQueue::finding_of(const Bucket& bucket) const {
  const std::scoped_lock lock(mutex_);
  const auto found = verdicts_.find(bucket.signature.id);
  Finding finding = found == verdicts_.end() ? untriaged(bucket) : found->second.finding;
  finding.count = bucket.count;
  finding.signature.former_ids.insert(bucket.signature.former_ids.begin(),
                                      bucket.signature.former_ids.end());
  return finding;
}

void TriageQueue::keep_in_proportion(std::uint64_t events_explored) {
  constexpr double least_part = 0.25;
  const std::scoped_lock lock(mutex_);
  part_at_the_end_ =
      std::clamp(static_cast<double>(events_explored) / 2 / events_for_the_rest, least_part, 1.0);
}

TriageCase TriageQueue::open(const Bucket& bucket, const AppCode& code,
                             TriageCase::Hooks hooks) const {
  const Finding earlier = finding_of(bucket);
  return {code, discoveries_.routes(), std::move(hooks), bucket,
          earlier.triaged ? std::optional(earlier) : std::nullopt};
}

void TriageQueue::minimize(TriageCase& triage, Device& finder) {
  minimize_within(events_each, triage, finder);
}

void TriageQueue::minimize_at_the_end(TriageCase& triage, std::span<const Bucket> left,
                                      Device& finder) {
  const Bucket& bucket = triage.bucket();
  std::unique_lock lock(mutex_);
  const auto minimize_unlocked = [&](std::uint64_t events) {
    lock.unlock();
    minimize_within(events, triage, finder);
    lock.lock();
    return triage.spent();
  };
  if (needs_a_call(bucket)) {
    const bool is_spent =
        spent_on_calls_ >=
        std::clamp(explored_ / explored_per_triaged, least_events_for_calls, most_events_for_calls);
    const std::uint64_t spent = minimize_unlocked(is_spent ? 0 : events_each_call);
    spent_on_calls_ += std::min(spent, events_each_call);
    return;
  }
  const auto part_of = [this](std::uint64_t events) {
    return static_cast<std::uint64_t>(static_cast<double>(events) * part_at_the_end_);
  };
  const std::uint64_t all = part_of(events_for_the_rest);
  const std::uint64_t unspent = all - std::min(spent_at_the_end_, all);
  const auto cases =
      static_cast<std::uint64_t>(std::ranges::count_if(left, std::not_fn(needs_a_call)));
  const std::uint64_t for_its_length = least_events_per_step * bucket.traces.front().length();
  spent_at_the_end_ += minimize_unlocked(std::max(
      {unspent / cases, part_of(least_events_each), least_events_each / 2, for_its_length}));
}

void TriageQueue::minimize_within(std::uint64_t events, TriageCase& triage, Device& finder) {
  const Bucket& bucket = triage.bucket();
  if (severity_of(bucket) == Severity::note)
    events = std::min(events, events_for_a_note + 2 * bucket.traces.front().length());
  triage.minimize(finder, events / budget_divisor_);
  const std::scoped_lock lock(mutex_);
  spent_ += triage.spent();
}

void TriageQueue::record(const TriageCase& triage, Finding finding) {
  const Bucket& bucket = triage.bucket();
  // A run that goes on from one of format 1 keeps its ids.
  finding.signature.id = bucket.signature.id;
  finding.signature.former_ids.erase(finding.signature.id);
  const auto rank = [](const Finding& each) {
    return std::tuple(each.verdict, each.reliance >= Reliance::odd_answer, cost_of(each.sequence));
  };
  std::unique_lock lock(mutex_);
  limits_.add(triage.limits());
  const auto [entry, is_first] = verdicts_.try_emplace(bucket.signature.id, Triaged{finding});
  Triaged& known = entry->second;
  known.count = bucket.count;
  if (!is_first &&
      (rank(finding) <= rank(known.finding) || known.finding.verdict == Verdict::unlikely))
    known = {finding, bucket.count};
  lock.unlock();
  announce_(finding);
}

std::vector<Finding> TriageQueue::findings() const {
  std::vector<Finding> all;
  for (const Bucket& bucket : discoveries_.buckets()) all.push_back(finding_of(bucket));
  std::erase_if(all, [](const Finding& finding) { return finding.is_unfounded(); });
  return all;
}

std::vector<Bucket> TriageQueue::unsettled() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bucket> open = discoveries_.buckets([this](const Bucket& bucket) {
    const auto found = verdicts_.find(bucket.signature.id);
    if (found == verdicts_.end()) return true;
    const Finding& finding = found->second.finding;
    return !finding.is_unfounded() &&
           (!has_best_verdict(finding) ||
            cost_of(bucket.traces.front().sequence) < cost_of(finding.sequence));
  });
  for (Bucket& bucket : open) bucket.traces.resize(1);
  return open;
}

Limits TriageQueue::limits() const {
  const std::scoped_lock lock(mutex_);
  return limits_;
}

}  // namespace capuchin
