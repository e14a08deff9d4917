#include "campaign/triage_schedule.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/device_tasks.h"
#include "oracles/severity.h"

namespace capuchin {
namespace {

// A fresh device has not compiled the app's code yet.
constexpr double slowness_of_a_fresh_device = 1.5;
// Of the time that is left: for confirming what cannot be an error, for finding the real events
// behind direct calls, and for minimizing. The rest is for the crashes that these meet, and for
// pictures.
constexpr double share_for_lesser_findings = 0.5;
constexpr double share_for_calls = 0.2;
constexpr double share_for_minimizing = 0.7;

// Of the time that a run may take beyond --time: what triage while exploring leaves for the end.
constexpr double share_kept_for_the_end = 0.4;

const Sequence& steps_of(const Bucket& bucket) { return bucket.traces.front().sequence; }

}  // namespace

TriageSchedule::TriageSchedule(const RunContext& context, TriageQueue& queue, const TimeBound& time,
                               StatusLine& status, Hooks hooks)
    : context_(context), queue_(queue), time_(time), status_(status), hooks_(std::move(hooks)) {
  for (std::size_t job = 0; job < context.config.jobs; ++job)
    fresh_.emplace_back([this, job] { return hooks_.make_fresh_device(job); });
}

void TriageSchedule::note_exploring(double seconds) {
  const auto events = static_cast<double>(std::max<std::uint64_t>(context_.budget.spent(), 1));
  seconds_per_event_ = seconds * static_cast<double>(fresh_.size()) / events;
  const std::size_t crashes = context_.discoveries.bucket_count();
  if (is_timed() && crashes_counted_.exchange(crashes) != crashes) count_unconfirmed();
}

void TriageSchedule::count_unconfirmed() {
  std::size_t events = 0;
  for (const Bucket& bucket : queue_.unconfirmed_cases()) {
    if (severity_of(bucket) == Severity::error) events += 1 + steps_of(bucket).events.size();
  }
  unconfirmed_events_ = events;
}

double TriageSchedule::seconds_to_confirm() const {
  if (unconfirmed_events_ == 0) return 0;
  const double replaying =
      static_cast<double>(unconfirmed_events_) * seconds_per_event_ * slowness_of_a_fresh_device;
  return boot_seconds_ + replaying / static_cast<double>(fresh_.size());
}

bool TriageSchedule::has_spare_time() const {
  return !is_timed() || time_.left() - hooks_.seconds_to_explore() >
                            share_kept_for_the_end * time_.overtime_seconds();
}

bool TriageSchedule::is_short_of_devices() const {
  const double booting =
      boot_seconds_ * static_cast<double>(cases_left_) / static_cast<double>(fresh_.size());
  return time_.left() < 4 * booting + seconds_to_confirm();
}

// A possible error gets a device of its own, if there is time to boot one for each.
TriageCase TriageSchedule::open(const Bucket& bucket, std::size_t job,
                                std::function<bool()> hurry) {
  // The probes of a used device are not those of one finding's steps.
  const bool compares = hooks_.unchanged_since && !hooks_.is_known(untriaged(bucket));
  // A direct call's crash needs a device only once real events have shown it.
  const bool may_be_an_error =
      severity_of(bucket) == Severity::error || steps_of(bucket).has_call();
  const auto need = [this, compares, may_be_an_error] {
    const bool needs_its_own =
        compares || context_.config.on_real_phones || (may_be_an_error && !is_short_of_devices());
    return needs_its_own ? FreshDevices::Need::unused : FreshDevices::Need::unexplored;
  };
  return queue_.open(
      bucket, context_.under_test.code,
      {.fresh_device = [this, job, need] { return fresh_[job].take(need()); },
       .prepare_fresh_device = [this, job, need] { fresh_[job].prepare(need()); },
       .hurry = [this, hurry = std::move(hurry)] { return hooks_.interrupted() || hurry(); },
       .unchanged_since = compares ? hooks_.unchanged_since : nullptr});
}

void TriageSchedule::note_others(TriageCase& triage, std::size_t job) {
  for (auto& [signature, trace] : triage.take_others())
    queue_.add_violation(signature, std::move(trace), job);
}

void TriageSchedule::take_up_a_case(const Job& job, ExploringClock& clock) {
  const std::optional<Bucket> bucket =
      has_spare_time() ? queue_.claim(job.number, context_.budget.spent()) : std::nullopt;
  if (!bucket) return;
  const ExploringClock::Break for_triage(clock);
  const bool is_beside = hooks_.confirms_beside && !context_.config.on_real_phones;
  const auto triage = std::make_shared<TriageCase>(
      open(*bucket, is_beside ? 0 : job.number, [this] { return !has_spare_time(); }));
  queue_.minimize(*triage, job.device);
  note_others(*triage, job.number);
  const auto conclude = [this, triage] {
    queue_.record(*triage, triage->conclude());
    count_unconfirmed();
  };
  if (!is_beside) conclude();

  const std::scoped_lock lock(mutex_);
  taken_up_.push_back(triage);
  if (!is_beside) return;
  confirming_ =
      std::async(std::launch::async, [conclude, before = std::move(confirming_)]() mutable {
        if (before.valid()) before.get();
        try {
          conclude();
        } catch (const Abandoned&) {
          return;  // its bucket still awaits a verdict, and is taken up again at the end
        }
      });
}

// What confirming has met is noted only now, since exploring must not depend on how fast it was.
void TriageSchedule::await_verdicts() {
  if (confirming_.valid()) confirming_.get();
  for (const auto& triage : std::exchange(taken_up_, {}))
    note_others(*triage, triage->bucket().job);
}

void TriageSchedule::triage_at_the_end(std::span<const Bucket> left, std::size_t job,
                                       Device& finder, std::function<bool()> hurry) {
  TriageCase triage = open(left.front(), job, std::move(hurry));
  queue_.minimize_at_the_end(triage, left, finder);
  queue_.record(triage, triage.conclude());
  note_others(triage, job);
}

void TriageSchedule::work_through(const std::vector<Bucket>& cases, std::string_view doing,
                                  const Work& work) {
  std::vector<DeviceTask> tasks;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto run = [&, index](std::size_t job) {
      if (hooks_.abandon()) throw Abandoned();
      status_.show(fmt::format("{} {} of {}: {}", doing, index + 1, cases.size(),
                               cases[index].signature.exception));
      cases_left_ = std::ranges::count_if(std::span(cases).subspan(index), [](const Bucket& each) {
        return !steps_of(each).has_call();
      });
      work(std::span(cases).subspan(index), job);
    };
    const bool needs_its_phone = context_.config.on_real_phones;
    tasks.push_back({run, needs_its_phone ? std::optional(cases[index].job) : std::nullopt});
  }
  run_on_devices(tasks, fresh_.size());
}

void TriageSchedule::confirm_all(std::span<const std::unique_ptr<Device>> devices) {
  const std::function<bool()> is_late = time_.after_share(share_for_lesser_findings);
  const auto is_urgent = [this](const Bucket& each) {
    return severity_of(each) == Severity::error && !hooks_.is_known(untriaged(each));
  };
  // Each round may meet crashes for the next.
  while (true) {
    std::vector<Bucket> cases = queue_.unconfirmed_cases();
    std::ranges::stable_partition(cases, is_urgent);
    const bool is_pressed = is_timed() || hooks_.interrupted();
    std::erase_if(cases, [&](const Bucket& each) {
      return (is_pressed && steps_of(each).has_call()) || (is_late() && !is_urgent(each));
    });
    if (cases.empty()) return;
    count_unconfirmed();
    work_through(cases, "Confirming", [&](std::span<const Bucket> left, std::size_t job) {
      if (is_late() && !is_urgent(left.front())) return;
      const auto never = [] { return false; };
      if (!is_pressed) return triage_at_the_end(left, job, *devices[job], never);
      TriageCase triage = open(left.front(), job, never);
      queue_.record(triage, triage.conclude_at_once(*devices[job]));
      note_others(triage, job);
      count_unconfirmed();
    });
  }
}

void TriageSchedule::minimize_all(std::span<const std::unique_ptr<Device>> devices) {
  const auto triage_until = [&](const std::vector<Bucket>& cases, double share) {
    const std::function<bool()> is_late = time_.after_share(share);
    work_through(cases, "Shortening", [&](std::span<const Bucket> left, std::size_t job) {
      if (hooks_.interrupted() || is_late() || time_.left() < boot_seconds_) return;
      // The findings of one severity share the time that those before them have left.
      const auto peers = std::ranges::count_if(
          left, [&](const Bucket& each) { return severity_of(each) == severity_of(left.front()); });
      const double own_share = static_cast<double>(devices.size()) / static_cast<double>(peers);
      const auto hurry = [is_late,
                          has_had_share = time_.after_share(share * std::min(own_share, 1.0))] {
        return is_late() || has_had_share();
      };
      triage_at_the_end(left, job, *devices[job], hurry);
    });
  };
  std::vector<Bucket> cases = queue_.open_cases();
  if (is_timed()) {
    // These may yet turn out to be errors.
    std::erase_if(cases, [](const Bucket& each) {
      return !steps_of(each).has_call() || !may_have_real_cause(each);
    });
    triage_until(cases, share_for_calls);
    cases = queue_.open_cases();
  }
  std::ranges::stable_partition(cases, [this](const Bucket& each) {
    return !steps_of(each).has_call() && !hooks_.is_known(queue_.finding_of(each));
  });
  triage_until(cases, share_for_minimizing);
}

}  // namespace capuchin
