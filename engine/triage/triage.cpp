#include "triage/triage.h"

#include <algorithm>

#include "execute/reproduce.h"
#include "oracles/oracle.h"
#include "oracles/rare_input.h"
#include "screen/faithful.h"
#include "triage/calls.h"
#include "triage/minimize.h"
#include "triage/ordinary_input.h"

namespace capuchin {
namespace {

constexpr std::uint64_t fresh_device_cost = 300;
// The budget for a crash after direct calls is small, since most are none.
constexpr std::uint64_t events_for_a_real_bug = 1000;
// Doing without rare input decides on the severity, so it goes on when minimizing has to stop.
constexpr std::uint64_t events_for_ordinary_input = 400;
constexpr std::size_t long_trace = 20;
constexpr int tries_as_found = 2;

void set_steps(Finding& finding, const Trace& trace) {
  finding.sequence = trace.sequence;
  finding.screens.clear();
  for (const StateHashes& hashes : trace.hashes) finding.screens.push_back(hashes.content);
}

Sequence all_faithful(Sequence sequence) {
  for (Event& event : sequence.events) event = made_faithful(std::move(event));
  return sequence;
}

}  // namespace

Finding untriaged(const Bucket& bucket) {
  Finding finding{
      .signature = bucket.signature, .found_by = bucket.found_by, .count = bucket.count};
  set_steps(finding, bucket.traces.front());
  return finding;
}

// The judging of one bucket.
class Triage::Case {
 public:
  Case(Triage& triage, const Bucket& bucket, Device& finder, std::uint64_t event_budget,
       const Finding* earlier)
      : triage_(triage),
        bucket_(bucket),
        finder_(finder),
        limit_(triage.spent_ + event_budget),
        earlier_(earlier),
        finding_(untriaged(bucket)) {}

  // Most crashes show again at once, and then one replay is enough.
  Finding confirm_first() && {
    const Sequence as_found = all_faithful(finding_.sequence);
    std::optional<Trace> better = cheaper_steps();
    if (!better && has_rare_input(as_found)) better = attempt(as_found);
    if (better) diagnose(*better);
    const bool is_settled = is_replayed_fresh_ || (better && is_hint());
    if (!is_settled && !as_found.has_insertion() && confirm(as_found)) {
      finding_.verdict = verdict_after_fresh_replay();
      finding_.minimized = false;
    } else if (!better) {
      return std::move(*this).triage();
    }
    return concluded();
  }

  Finding triage() && {
    std::optional<Trace> as_found;
    if (finding_.sequence.has_call()) {
      as_found = without_calls();
      if (!as_found) return std::move(finding_);
    }
    // Exploring has not looked at what the steps do without the insertion, or at another time.
    if (bucket_.signature.violation.diff) {
      as_found = replay_as_found();
      finding_.triaged = true;
      if (!as_found) return std::move(finding_);
    }
    // It boots meanwhile. A single step that has been confirmed mostly stays as it is.
    if (!is_hint() && refuted_.empty() &&
        (earlier_ == nullptr || finding_.sequence.events.size() > 1))
      fresh_ = triage_.hooks_.fresh_device();
    if (!as_found) as_found = replay_as_found();
    if (as_found) {
      diagnose(*as_found);
    } else if (confirm(all_faithful(finding_.sequence))) {
      finding_.verdict = verdict_after_fresh_replay();
    }
    return concluded();
  }

 private:
  using Shown = std::pair<Sequence, Signature>;

  // A step of rare input that is left by now is one that the bug could not do without.
  Finding concluded() {
    const std::vector<Event>& steps = finding_.sequence.events;
    if (finding_.verdict <= Verdict::likely && !bucket_.signature.violation.diff &&
        has_rare_input(finding_.sequence)) {
      const auto is_rare = has_rare_key(finding_.sequence) ? needs_rare_key : is_hasty;
      finding_.culprit = std::ranges::find_if(steps, is_rare) - steps.begin();
    }
    finding_.triaged = true;
    return std::move(finding_);
  }

  bool is_hint() const {
    const Violation& violation = bucket_.signature.violation;
    return !oracle_for(violation.kind).doubt(violation).empty();
  }

  Replay run(const Sequence& sequence, Device& device, MissPolicy policy) {
    Replay result = reproduce(sequence, device, triage_.code_, policy);
    triage_.spent_ += (install_cost + result.taken.length()) * (sequence.has_insertion() ? 2 : 1);
    if (result.signature && !result.signature->violation.diff &&
        !result.shows(bucket_.signature.id))
      triage_.hooks_.met(*result.signature, result.taken);
    return result;
  }

  std::optional<Trace> attempt(const Sequence& sequence) {
    Replay result = run(sequence, finder_, skip_misses);
    if (!result.signature || !result.shows(bucket_.signature.id)) return std::nullopt;
    signatures_.emplace_back(result.taken.sequence, std::move(*result.signature));
    return std::move(result.taken);
  }

  bool exhausted() const { return triage_.spent_ >= limit_ || triage_.hooks_.hurry(); }

  Trace minimized(const Trace& trace) {
    Trace shorter = minimize(
        trace,
        [&](const std::vector<Event>& events) { return attempt(trace.sequence.with(events)); },
        [this] { return exhausted(); });
    finding_.minimized = !exhausted();
    return shorter;
  }

  // Steps that have shown the bug again, by a user's way or by a shortcut. Most long traces have
  // one that costs less to find and to confirm than they do to take.
  std::optional<Trace> cheaper_steps() {
    std::optional<Trace> better;
    if (bucket_.by_users_way) better = attempt(*bucket_.by_users_way);
    const Trace steps = better.value_or(bucket_.traces.front());
    if (steps.length() < long_trace) return better;
    limit_ = triage_.spent_ + install_cost + steps.length();
    Trace shorter = minimized(steps);
    limit_ = 0;
    return shorter.length() < steps.length() ? std::move(shorter) : better;
  }

  // If no user's steps can take the place of the calls, that is the finding.
  std::optional<Trace> without_calls() {
    const CallReview review = review_calls(
        bucket_.traces.front(), bucket_.signature.id,
        [this](const Sequence& sequence) { return run(sequence, finder_, skip_misses); },
        [this] { return exhausted(); });
    if (!review.steps.sequence.has_call()) {
      limit_ = triage_.spent_ + events_for_a_real_bug;
      return review.steps;
    }
    set_steps(finding_, review.steps);
    finding_.verdict = review.verdict;
    finding_.culprit = review.culprit;
    finding_.minimized = review.minimized;
    finding_.triaged = true;
    return std::nullopt;
  }

  std::optional<Trace> replay_as_found() {
    if (bucket_.by_users_way) {
      if (std::optional<Trace> without_intent = attempt(*bucket_.by_users_way))
        return without_intent;
    }
    for (int round = 0; round < tries_as_found; ++round) {
      for (const Trace& trace : bucket_.traces) {
        if (std::optional<Trace> again = attempt(trace.sequence)) return again;
      }
    }
    return std::nullopt;
  }

  void diagnose(const Trace& as_found) {
    const Trace sliced = minimized(as_found);
    const std::optional<Trace> faithful =
        sliced.sequence.is_faithful() ? sliced : faithful_form(sliced);
    if (!faithful) {
      set_steps(finding_, sliced);
      finding_.culprit = culprit_in(sliced.sequence);
      finding_.verdict = finding_.culprit ? Verdict::pruned : Verdict::unlikely;
      return;
    }
    set_steps(finding_, on_the_plainest_phone(by_ordinary_input(*faithful)));
    finding_.verdict = Verdict::likely;
    // The message and the bounds are to be those that these very steps give.
    const auto shown = std::ranges::find(signatures_, finding_.sequence, &Shown::first);
    if (shown != signatures_.end()) finding_.signature = shown->second;
    if (is_hint()) {
      // Only a fresh device tells what these steps run.
      if (triage_.hooks_.unchanged_since) confirm(Sequence(finding_.sequence));
      return;
    }
    // Minimizing may have come to rely on something that only the used device has.
    const Sequence longer = all_faithful(as_found.sequence);
    const Sequence shorter = finding_.sequence;
    if (!confirm(shorter)) {
      if (longer == shorter || !confirm(longer)) return;
      finding_.minimized = false;
    }
    finding_.verdict = verdict_after_fresh_replay();
  }

  // A race that no person is fast enough for may still be lost on a phone where the work is slower.
  Verdict verdict_after_fresh_replay() {
    is_replayed_fresh_ = true;
    return has_haste(finding_.sequence) ? Verdict::likely : Verdict::confirmed;
  }

  Trace by_ordinary_input(const Trace& trace) {
    if (!has_rare_input(trace.sequence) || bucket_.signature.violation.diff) return trace;
    std::vector<Screen> screens;
    const Replay again = replay(trace.sequence, finder_, triage_.code_, skip_misses,
                                [&](const Screen& screen) { screens.push_back(screen); });
    triage_.spent_ += install_cost + again.taken.length();
    if (!again.shows(bucket_.signature.id)) return trace;
    const std::uint64_t limit = std::max(limit_, triage_.spent_ + events_for_ordinary_input);
    const Trace ordinary = with_ordinary_input(
        again.taken, screens,
        [&](const std::vector<Event>& events) { return attempt(trace.sequence.with(events)); },
        [&] { return triage_.spent_ >= limit; });
    return ordinary.sequence == trace.sequence ? trace : minimized(ordinary);
  }

  // The slice may owe its shortness to a shortcut that only approximate steps can take.
  std::optional<Trace> faithful_form(const Trace& sliced) {
    if (const auto trace = attempt(all_faithful(sliced.sequence))) return minimized(*trace);
    for (const Trace& found : bucket_.traces) {
      if (const auto trace = attempt(all_faithful(found.sequence))) return minimized(*trace);
    }
    return std::nullopt;
  }

  std::optional<std::size_t> culprit_in(const Sequence& sequence) {
    for (std::size_t step = 0; step < sequence.events.size(); ++step) {
      if (!sequence.events[step].approximate) continue;
      Sequence mixed = sequence;
      mixed.events[step] = made_faithful(mixed.events[step]);
      if (!attempt(mixed)) return step;
    }
    return std::nullopt;
  }

  // What is left of the phone's peculiarities is what the bug needs.
  Trace on_the_plainest_phone(Trace trace) {
    const auto try_with = [&](const auto& change) {
      Sequence plainer = trace.sequence;
      change(plainer.device, DeviceSettings());
      if (plainer == trace.sequence) return;
      if (std::optional<Trace> again = attempt(plainer)) trace = std::move(*again);
    };
    try_with([](DeviceSettings& phone, const DeviceSettings& usual) { phone.dark = usual.dark; });
    try_with(
        [](DeviceSettings& phone, const DeviceSettings& usual) { phone.locale = usual.locale; });
    try_with([](DeviceSettings& phone, const DeviceSettings& usual) {
      phone.width = usual.width;
      phone.height = usual.height;
    });
    return trace;
  }

  bool confirm(const Sequence& sequence) {
    if (earlier_ != nullptr && earlier_->verdict == Verdict::confirmed &&
        earlier_->sequence == sequence) {
      const bool is_minimized = finding_.minimized;
      finding_ = *earlier_;
      finding_.minimized = is_minimized;
      return true;
    }
    if (std::ranges::count(refuted_, sequence) > 0) return false;
    const std::shared_ptr<Device> fresh =
        fresh_ ? std::move(fresh_) : triage_.hooks_.fresh_device();
    triage_.spent_ += fresh_device_cost;
    Replay result = run(sequence, *fresh, stop_at_a_miss);
    if (!result.limit.empty()) triage_.limits_.add(result.limit);
    if (!result.signature || !result.shows(bucket_.signature.id)) {
      refuted_.push_back(sequence);
      return false;
    }
    if (const auto& unchanged_since = triage_.hooks_.unchanged_since)
      finding_.unchanged_since = unchanged_since(fresh->probes());
    // The message and the lines are now those that these very steps give.
    finding_.signature = std::move(*result.signature);
    set_steps(finding_, result.taken);
    return true;
  }

  Triage& triage_;
  const Bucket& bucket_;
  Device& finder_;
  std::uint64_t limit_;
  const Finding* earlier_;
  std::shared_ptr<Device> fresh_;
  std::vector<Sequence> refuted_;  // by a fresh device
  std::vector<Shown> signatures_;  // of the attempts that worked
  bool is_replayed_fresh_ = false;
  Finding finding_;
};

Finding Triage::triage(const Bucket& bucket, Device& finder, std::uint64_t event_budget,
                       const std::optional<Finding>& earlier) {
  return Case(*this, bucket, finder, event_budget, earlier ? &*earlier : nullptr).triage();
}

Finding Triage::confirm(const Bucket& bucket, Device& finder) {
  return Case(*this, bucket, finder, 0, nullptr).confirm_first();
}

}  // namespace capuchin
