#include "campaign/triage_schedule.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/errands.h"
#include "oracle/severity.h"

namespace capuchin {
namespace {

// A fresh device has not compiled the app's code yet.
constexpr double slowness_of_a_fresh_device = 1.5;
// Of the time that is left: for confirming what cannot be an error, for finding the real events
// behind direct calls, and for shortening. The rest is for the crashes that these meet, and for
// pictures.
constexpr double share_for_lesser_findings = 0.5;
constexpr double share_for_calls = 0.2;
constexpr double share_for_shortening = 0.7;

const Sequence& steps_of(const Sighting& sighting) { return sighting.traces.front().sequence; }

Severity severity_of(const Sighting& sighting) {
  return severity_if_confirmed(sighting.symptom.crash, steps_of(sighting));
}

}  // namespace

TriageSchedule::TriageSchedule(const Expedition& expedition, TriageDesk& desk,
                               const TimeBound& time, StatusLine& status, Hooks hooks)
    : expedition_(expedition),
      desk_(desk),
      time_(time),
      status_(status),
      hooks_(std::move(hooks)),
      confirmers_(expedition.plan.jobs) {}

void TriageSchedule::note_exploring(double seconds) {
  const auto events = static_cast<double>(std::max<std::uint64_t>(expedition_.budget.spent(), 1));
  seconds_per_event_ = seconds * static_cast<double>(confirmers_.size()) / events;
  const std::size_t crashes = expedition_.discoveries.crash_count();
  if (is_timed() && crashes_counted_.exchange(crashes) != crashes) count_unconfirmed();
}

void TriageSchedule::count_unconfirmed() {
  std::size_t events = 0;
  for (const Sighting& sighting : desk_.unconfirmed_cases()) {
    if (severity_of(sighting) == Severity::error) events += 1 + steps_of(sighting).events.size();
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
  if (!may_be_used || !is_pressed || expedition_.plan.on_real_phones)
    return hooks_.make_fresh_device(job);
  if (!confirmers_[job]) confirmers_[job] = hooks_.make_fresh_device(job);
  return confirmers_[job];
}

Triage TriageSchedule::make_triage(std::size_t job, const Sighting& sighting,
                                   std::function<bool()> hurry) {
  // The probes of a used device are not those of one finding's steps.
  const bool compares = hooks_.unchanged_since && !hooks_.is_known(untriaged(sighting));
  return {expedition_.subject.code,
          {.fresh_device = [this, job, compares] { return fresh_device(job, !compares); },
           .hurry = [this, hurry = std::move(hurry)] { return hooks_.interrupted() || hurry(); },
           .met = [this, job](const Symptom& symptom,
                              const Trace& trace) { desk_.add_crash(symptom, trace, job); },
           .unchanged_since = compares ? hooks_.unchanged_since : nullptr}};
}

void TriageSchedule::take_up(const Sighting& sighting, Device& finder) {
  Triage triage = make_triage(sighting.job, sighting, [] { return false; });
  if (!is_timed()) return desk_.judge(sighting, std::move(triage), finder);
  desk_.confirm(sighting, std::move(triage), finder);
  count_unconfirmed();
}

void TriageSchedule::work_through(const std::vector<Sighting>& cases, std::string_view doing,
                                  const Work& work) {
  std::vector<Errand> errands;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto run = [&, index](std::size_t job) {
      if (hooks_.abandon()) throw Abandoned();
      status_.show(fmt::format("{} {} of {}: {}", doing, index + 1, cases.size(),
                               cases[index].symptom.exception));
      cases_left_ =
          std::ranges::count_if(std::span(cases).subspan(index),
                                [](const Sighting& each) { return !steps_of(each).has_call(); });
      work(std::span(cases).subspan(index), job);
    };
    const bool needs_its_phone = expedition_.plan.on_real_phones;
    errands.push_back({run, needs_its_phone ? std::optional(cases[index].job) : std::nullopt});
  }
  run_errands(errands, confirmers_.size());
}

void TriageSchedule::confirm_all(std::span<const std::unique_ptr<Device>> devices) {
  const std::function<bool()> is_late = time_.after_share(share_for_lesser_findings);
  const auto is_urgent = [this](const Sighting& each) {
    return severity_of(each) == Severity::error && !hooks_.is_known(untriaged(each));
  };
  // Each round may meet crashes for the next.
  while (true) {
    std::vector<Sighting> cases = desk_.unconfirmed_cases();
    std::ranges::stable_partition(cases, is_urgent);
    const bool is_pressed = is_timed() || hooks_.interrupted();
    std::erase_if(cases, [&](const Sighting& each) {
      return (is_pressed && steps_of(each).has_call()) || (is_late() && !is_urgent(each));
    });
    if (cases.empty()) return;
    count_unconfirmed();
    work_through(cases, "Confirming", [&](std::span<const Sighting> left, std::size_t job) {
      if (is_late() && !is_urgent(left.front())) return;
      Triage triage = make_triage(job, left.front(), [] { return false; });
      if (!is_pressed) return desk_.judge_at_the_end(left, std::move(triage), *devices[job]);
      desk_.confirm(left.front(), std::move(triage), *devices[job]);
      count_unconfirmed();
    });
  }
}

void TriageSchedule::shorten_all(std::span<const std::unique_ptr<Device>> devices) {
  const auto judge_until = [&](const std::vector<Sighting>& cases, double share) {
    const std::function<bool()> is_late = time_.after_share(share);
    work_through(cases, "Shortening", [&](std::span<const Sighting> left, std::size_t job) {
      if (hooks_.interrupted() || is_late() || time_.left() < boot_seconds_) return;
      // The findings of one severity share the time that those before them have left.
      const auto peers = std::ranges::count_if(left, [&](const Sighting& each) {
        return severity_of(each) == severity_of(left.front());
      });
      const double own_share = static_cast<double>(devices.size()) / static_cast<double>(peers);
      const auto hurry = [is_late,
                          has_had_share = time_.after_share(share * std::min(own_share, 1.0))] {
        return is_late() || has_had_share();
      };
      desk_.judge_at_the_end(left, make_triage(job, left.front(), hurry), *devices[job]);
    });
  };
  std::vector<Sighting> cases = desk_.open_cases();
  if (is_timed()) {
    // These may yet turn out to be errors.
    std::erase_if(cases, [](const Sighting& each) {
      return !steps_of(each).has_call() || !may_have_real_cause(each);
    });
    judge_until(cases, share_for_calls);
    cases = desk_.open_cases();
  }
  std::ranges::stable_partition(cases, [this](const Sighting& each) {
    return !steps_of(each).has_call() && !hooks_.is_known(desk_.finding_of(each));
  });
  judge_until(cases, share_for_shortening);
}

}  // namespace capuchin
