#include "triage/triage_case.h"

#include <algorithm>

#include "execute/reproduce.h"
#include "oracles/oracle.h"
#include "oracles/rare_input.h"
#include "screen/faithful.h"
#include "triage/calls.h"
#include "triage/known_shortcuts.h"
#include "triage/minimize.h"
#include "triage/ordinary_input.h"
#include "triage/reliance.h"

namespace capuchin {
namespace {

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

TriageCase::TriageCase(const AppCode& code, const Routes& routes, Hooks hooks, Bucket bucket,
                       std::optional<Finding> earlier)
    : code_(code),
      routes_(routes),
      hooks_(std::move(hooks)),
      bucket_(std::move(bucket)),
      earlier_(std::move(earlier)),
      finding_(untriaged(bucket_)) {}

void TriageCase::minimize(Device& finder, std::uint64_t event_budget) {
  finder_ = &finder;
  limit_ = spent_ + event_budget;
  Sequence as_found = bucket_.traces.front().sequence;
  std::optional<Trace> shown;
  if (as_found.has_call()) {
    shown = without_calls();
    if (!shown) return;
    as_found = shown->sequence;
  }
  // Exploring has not looked at what the steps of a screen diff do without the insertion, or at
  // another time, so many of those come to nothing. A single step that was confirmed mostly stays.
  const bool is_a_guess = bucket_.signature.violation.diff.has_value();
  if (!is_a_guess && refuted_.empty() && (!earlier_ || as_found.events.size() > 1))
    hooks_.prepare_fresh_device();
  if (!shown) shown = by_known_shortcuts();
  if (!shown) shown = replay_as_found();
  if (shown && is_a_guess && !is_hint()) hooks_.prepare_fresh_device();
  if (shown) {
    diagnose(*shown, as_found);
  } else if (!is_a_guess) {
    to_confirm_ = {all_faithful(as_found)};
  }
}

Finding TriageCase::conclude() {
  for (const Sequence& steps : to_confirm_) {
    if (!confirm(steps)) continue;
    if (&steps != to_confirm_.data()) finding_.minimized = false;
    // A race that no person is fast enough for may still be lost on a phone where the work is
    // slower.
    if (!is_hint())
      finding_.verdict = has_haste(finding_.sequence) ? Verdict::likely : Verdict::confirmed;
    break;
  }
  // A step of rare input that is left by now is one that the bug could not do without.
  const Sequence& steps = finding_.sequence;
  if (finding_.verdict <= Verdict::likely && !bucket_.signature.violation.diff &&
      !steps.has_call() && has_rare_input(steps)) {
    const auto is_rare = has_rare_key(steps) ? needs_rare_key : is_hasty;
    finding_.culprit = std::ranges::find_if(steps.events, is_rare) - steps.events.begin();
  }
  finding_.triaged = true;
  return finding_;
}

// Most crashes show again at once, and then one replay is enough. Most long traces have a shortcut
// that costs less to find and to confirm than they do to take.
Finding TriageCase::conclude_at_once(Device& finder) {
  const Trace& found = bucket_.traces.front();
  const Sequence as_found = all_faithful(found.sequence);
  if (!as_found.has_call() && !as_found.has_insertion() && !has_rare_input(as_found)) {
    finder_ = &finder;
    hooks_.prepare_fresh_device();
    limit_ = found.length() < long_trace ? 0 : spent_ + install_cost + found.length();
    to_confirm_ = {as_found};
    if (const std::optional<Trace> shown = by_known_shortcuts()) diagnose(*shown, as_found);
    if (conclude().verdict != Verdict::unlikely) return finding_;
  }
  minimize(finder,
           as_found.has_call() || found.length() < long_trace ? 0 : install_cost + found.length());
  return conclude();
}

Replay TriageCase::note_others(Replay result) {
  if (result.signature && !result.signature->violation.diff && !result.shows(bucket_.signature.id))
    others_.emplace_back(*result.signature, result.taken).trace.sequence.answers = {};
  return result;
}

Replay TriageCase::run(const Sequence& sequence) {
  Replay result = reproduce(sequence, *finder_, code_, skip_misses);
  spent_ += (install_cost + result.taken.length()) * (sequence.has_insertion() ? 2 : 1);
  return note_others(std::move(result));
}

std::optional<Trace> TriageCase::shown_by(Replay result) {
  if (!result.signature || !result.shows(bucket_.signature.id)) return std::nullopt;
  Sequence& steps = shown_.emplace_back(result.taken.sequence, std::move(*result.signature)).first;
  steps.answers = KeptAnswers(std::move(result.stubs));
  met_made_up_answers_ = !result.made_up_endpoints.empty();
  return std::move(result.taken);
}

std::optional<Trace> TriageCase::attempt(const Sequence& sequence) {
  const bool is_of_its_oracle =
      oracle_comparing(sequence) == oracle_comparing(bucket_.traces.front().sequence);
  if (!is_of_its_oracle || std::ranges::count(failed_, sequence) > 0) return std::nullopt;
  Replay result = run(sequence);
  // The steps that were not missed have failed too.
  if (!result.shows(bucket_.signature.id))
    failed_.insert(failed_.end(), {sequence, result.taken.sequence});
  return shown_by(std::move(result));
}

// They are tried until they have cost about as much as the steps as they were found.
std::optional<Trace> TriageCase::by_known_shortcuts() {
  if (bucket_.by_users_way) {
    if (std::optional<Trace> without_intent = attempt(*bucket_.by_users_way)) return without_intent;
  }
  const Trace& found = bucket_.traces.front();
  const std::uint64_t enough =
      spent_ + (install_cost + found.length()) * (found.sequence.has_insertion() ? 2 : 1);
  for (std::vector<Event>& events : known_shortcuts(found, routes_)) {
    if (spent_ >= enough || exhausted()) break;
    if (std::optional<Trace> taken = attempt(found.sequence.with(std::move(events)))) return taken;
  }
  return std::nullopt;
}

// A long trace is cut, if it can be, to the steps that have changed what its crash depends on.
std::optional<Trace> TriageCase::replay_as_found() {
  for (int round = 0; round < tries_as_found; ++round) {
    for (const Trace& found : bucket_.traces) {
      if (found.length() < long_trace || found.sequence.has_insertion()) {
        if (std::optional<Trace> again = shown_by(run(found.sequence))) return again;
        continue;
      }
      WriteLog writes(*finder_);
      Replay result = replay(found.sequence, *finder_, code_, skip_misses,
                             [&](const Screen& screen) { writes.note(screen); });
      spent_ += install_cost + result.taken.length();
      std::optional<Trace> again = shown_by(note_others(std::move(result)));
      if (!again) continue;
      for (std::vector<Event>& events : writes.shortcuts(*again)) {
        if (exhausted()) break;
        if (std::optional<Trace> shorter = attempt(found.sequence.with(std::move(events))))
          return shorter;
      }
      return again;
    }
  }
  return std::nullopt;
}

void TriageCase::diagnose(const Trace& shown, const Sequence& as_found) {
  to_confirm_.clear();
  const Trace sliced = minimized(shown);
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
  const auto same =
      std::ranges::find(shown_, finding_.sequence, &std::pair<Sequence, Signature>::first);
  if (same != shown_.end()) std::tie(finding_.sequence, finding_.signature) = *same;
  if (met_made_up_answers_) finding_.reliance = reliance_by_kind(finding_.signature.violation);
  // Minimizing may have come to rely on something that only the used device has. A hint needs a
  // fresh device only to tell what its steps run.
  if (!is_hint()) {
    to_confirm_ = {finding_.sequence, all_faithful(as_found)};
  } else if (hooks_.unchanged_since) {
    to_confirm_ = {finding_.sequence};
  }
}

bool TriageCase::confirm(const Sequence& sequence) {
  if (earlier_ && earlier_->verdict == Verdict::confirmed && earlier_->sequence == sequence) {
    const bool is_minimized = finding_.minimized;
    finding_ = *earlier_;
    finding_.minimized = is_minimized;
    return true;
  }
  if (std::ranges::count(refuted_, sequence) > 0) return false;
  const std::shared_ptr<Device> fresh = hooks_.fresh_device();
  Replay result = note_others(reproduce(sequence, *fresh, code_, stop_at_a_miss));
  if (!result.limit.empty()) limits_.add(result.limit);
  if (!result.signature || !result.shows(bucket_.signature.id)) {
    refuted_.push_back(sequence);
    return false;
  }
  if (hooks_.unchanged_since) finding_.unchanged_since = hooks_.unchanged_since(fresh->probes());
  // The message and the lines are now those that these very steps give.
  finding_.signature = *result.signature;
  finding_.reliance = reliance_of(result, finding_.signature, [&](const Sequence& steps) {
    return replay(steps, *fresh, code_, skip_misses);
  });
  set_steps(finding_, result.taken);
  finding_.sequence.answers = KeptAnswers(std::move(result.stubs));
  return true;
}

bool TriageCase::is_hint() const {
  const Violation& violation = bucket_.signature.violation;
  return !oracle_for(violation.kind).doubt(violation).empty();
}

Trace TriageCase::minimized(const Trace& trace) {
  Trace shorter = capuchin::minimize(
      trace, [&](const std::vector<Event>& events) { return attempt(trace.sequence.with(events)); },
      [this] { return exhausted(); }, routes_);
  finding_.minimized = !exhausted();
  return shorter;
}

// If no user's steps can take the place of the calls, that is the finding.
std::optional<Trace> TriageCase::without_calls() {
  const CallReview review = review_calls(
      bucket_.traces.front(), bucket_.signature.id,
      [this](const Sequence& sequence) { return run(sequence); }, [this] { return exhausted(); });
  if (!review.steps.sequence.has_call()) {
    limit_ = spent_ + events_for_a_real_bug;
    return review.steps;
  }
  set_steps(finding_, review.steps);
  finding_.verdict = review.verdict;
  finding_.culprit = review.culprit;
  finding_.minimized = review.minimized;

  return std::nullopt;
}

Trace TriageCase::by_ordinary_input(const Trace& trace) {
  if (!has_rare_input(trace.sequence) || bucket_.signature.violation.diff) return trace;
  std::vector<Screen> screens;
  const Replay again = replay(trace.sequence, *finder_, code_, skip_misses,
                              [&](const Screen& screen) { screens.push_back(screen); });
  spent_ += install_cost + again.taken.length();
  if (!again.shows(bucket_.signature.id)) return trace;
  const std::uint64_t limit = std::max(limit_, spent_ + events_for_ordinary_input);
  const Trace ordinary = with_ordinary_input(
      again.taken, screens,
      [&](const std::vector<Event>& events) { return attempt(trace.sequence.with(events)); },
      [&] { return spent_ >= limit; });
  return ordinary.sequence == trace.sequence ? trace : minimized(ordinary);
}

// The slice may owe its shortness to a shortcut that only approximate steps can take.
std::optional<Trace> TriageCase::faithful_form(const Trace& sliced) {
  if (const auto trace = attempt(all_faithful(sliced.sequence))) return minimized(*trace);
  for (const Trace& found : bucket_.traces) {
    if (const auto trace = attempt(all_faithful(found.sequence))) return minimized(*trace);
  }
  return std::nullopt;
}

std::optional<std::size_t> TriageCase::culprit_in(const Sequence& sequence) {
  for (std::size_t step = 0; step < sequence.events.size(); ++step) {
    if (!sequence.events[step].approximate) continue;
    Sequence mixed = sequence;
    mixed.events[step] = made_faithful(mixed.events[step]);
    if (!attempt(mixed)) return step;
  }
  return std::nullopt;
}

// What is left of the phone's peculiarities is what the bug needs.
Trace TriageCase::on_the_plainest_phone(Trace trace) {
  const auto try_with = [&](const auto& change) {
    Sequence plainer = trace.sequence;
    change(plainer.device, DeviceSettings());
    if (plainer == trace.sequence) return;
    if (std::optional<Trace> again = attempt(plainer)) trace = std::move(*again);
  };
  try_with([](DeviceSettings& phone, const DeviceSettings& usual) { phone.dark = usual.dark; });
  try_with([](DeviceSettings& phone, const DeviceSettings& usual) { phone.locale = usual.locale; });
  try_with([](DeviceSettings& phone, const DeviceSettings& usual) {
    phone.width = usual.width;
    phone.height = usual.height;
  });
  return trace;
}

}  // namespace capuchin
