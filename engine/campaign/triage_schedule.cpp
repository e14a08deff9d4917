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

const Sequence& steps_of(const Bucket& bucket) { return bucket.traces.front().sequence; }

Severity severity_of(const Bucket& bucket) {
  return severity_if_confirmed(bucket.signature.violation, steps_of(bucket));
}

}  // namespace

TriageSchedule::TriageSchedule(const RunContext& context, TriageQueue& queue, const TimeBound& time,
                               StatusLine& status, Hooks hooks)
    : context_(context),
      queue_(queue),
      time_(time),
      status_(status),
      hooks_(std::move(hooks)),
      confirmers_(context.config.jobs) {}

void TriageSchedule::note_exploring(double seconds) {
  const auto events = static_cast<double>(std::max<std::uint64_t>(context_.budget.spent(), 1));
  seconds_per_event_ = seconds * static_cast<double>(confirmers_.size()) / events;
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
  return boot_seconds_ + replaying / static_cast<double>(confirmers_.size());
}

// Where there is no time to boot a device for each finding, one confirms several in a row.
std::shared_ptr<Device> TriageSchedule::fresh_device(std::size_t job, bool may_be_used) {
  const double booting =
      boot_seconds_ * static_cast<double>(cases_left_) / static_cast<double>(confirmers_.size());
  const bool is_pressed = time_.left() < 4 * booting + seconds_to_confirm();
  if (!may_be_used || !is_pressed || context_.config.on_real_phones)
    return hooks_.make_fresh_device(job);
  if (!confirmers_[job]) confirmers_[job] = hooks_.make_fresh_device(job);
  return confirmers_[job];
}

Triage TriageSchedule::make_triage(std::size_t job, const Bucket& bucket,
                                   std::function<bool()> hurry) {
  // The probes of a used device are not those of one finding's steps.
  const bool compares = hooks_.unchanged_since && !hooks_.is_known(untriaged(bucket));
  return {context_.under_test.code,
          {.fresh_device = [this, job, compares] { return fresh_device(job, !compares); },
           .hurry = [this, hurry = std::move(hurry)] { return hooks_.interrupted() || hurry(); },
           .met = [this, job](const Signature& signature,
                              const Trace& trace) { queue_.add_violation(signature, trace, job); },
           .unchanged_since = compares ? hooks_.unchanged_since : nullptr}};
}

void TriageSchedule::take_up(const Bucket& bucket, Device& finder) {
  Triage triage = make_triage(bucket.job, bucket, [] { return false; });
  if (!is_timed()) return queue_.triage(bucket, std::move(triage), finder);
  queue_.confirm(bucket, std::move(triage), finder);
  count_unconfirmed();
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
  run_on_devices(tasks, confirmers_.size());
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
      Triage triage = make_triage(job, left.front(), [] { return false; });
      if (!is_pressed) return queue_.triage_at_the_end(left, std::move(triage), *devices[job]);
      queue_.confirm(left.front(), std::move(triage), *devices[job]);
      count_unconfirmed();
    });
  }
}

void TriageSchedule::minimize_all(std::span<const std::unique_ptr<Device>> devices) {
  const auto judge_until = [&](const std::vector<Bucket>& cases, double share) {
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
      queue_.triage_at_the_end(left, make_triage(job, left.front(), hurry), *devices[job]);
    });
  };
  std::vector<Bucket> cases = queue_.open_cases();
  if (is_timed()) {
    // These may yet turn out to be errors.
    std::erase_if(cases, [](const Bucket& each) {
      return !steps_of(each).has_call() || !may_have_real_cause(each);
    });
    judge_until(cases, share_for_calls);
    cases = queue_.open_cases();
  }
  std::ranges::stable_partition(cases, [this](const Bucket& each) {
    return !steps_of(each).has_call() && !hooks_.is_known(queue_.finding_of(each));
  });
  judge_until(cases, share_for_minimizing);
}

}  // namespace capuchin
