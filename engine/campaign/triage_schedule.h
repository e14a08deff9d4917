#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "campaign/exploration.h"
#include "campaign/exploring_clock.h"
#include "campaign/fresh_devices.h"
#include "campaign/time_bound.h"
#include "triage/triage_queue.h"

namespace capuchin {

// Fits triage into the time of a run. While exploring, a job minimizes a case between two of its
// episodes, and another thread then confirms it. Of what is left at the end of a run with --time,
// every finding is confirmed before any is minimized.
class TriageSchedule {
 public:
  struct Hooks {
    std::function<std::unique_ptr<Device>(std::size_t job)> make_fresh_device;
    std::function<bool()> interrupted;  // then nothing more is minimized
    std::function<bool()> abandon;      // then nothing more is begun
    std::function<bool(const Finding&)> is_known;
    std::function<double()> seconds_to_explore;  // that are left
    bool confirms_beside = true;                 // else each job waits for the verdict on its case
    // As in TriageCase::Hooks.
    std::function<std::string(ByteView probes)> unchanged_since;
  };

  // All must outlive it.
  TriageSchedule(const RunContext& context, TriageQueue& queue, const TimeBound& time,
                 StatusLine& status, Hooks hooks);

  // What the first device took to boot and to start the app.
  void note_startup(double seconds) { boot_seconds_ = seconds; }
  void note_exploring(double seconds);

  // What exploring must leave, so that the possible errors can be confirmed. Thread-safe.
  double seconds_to_confirm() const;

  // These throw Abandoned. The first is for a job between two of its episodes, and the second waits
  // for the verdicts on what the jobs have taken up.
  void take_up_a_case(const Job& job, ExploringClock& clock);
  void await_verdicts();
  void confirm_all(std::span<const std::unique_ptr<Device>> devices);
  void minimize_all(std::span<const std::unique_ptr<Device>> devices);

 private:
  using Work = std::function<void(std::span<const Bucket> left, std::size_t job)>;

  bool is_timed() const { return context_.config.time.has_value(); }
  void count_unconfirmed();
  bool has_spare_time() const;
  bool is_short_of_devices() const;
  TriageCase open(const Bucket& bucket, std::size_t job, std::function<bool()> hurry);
  void note_others(TriageCase& triage, std::size_t job);
  void triage_at_the_end(std::span<const Bucket> left, std::size_t job, Device& finder,
                         std::function<bool()> hurry);
  void work_through(const std::vector<Bucket>& cases, std::string_view doing, const Work& work);

  RunContext context_;
  TriageQueue& queue_;
  const TimeBound& time_;
  StatusLine& status_;
  Hooks hooks_;
  double boot_seconds_ = 0;
  std::atomic<double> seconds_per_event_ = 0;
  std::atomic<std::size_t> crashes_counted_ = 0;
  std::atomic<std::size_t> unconfirmed_events_ = 0;  // of the steps of the possible errors
  std::atomic<std::ptrdiff_t> cases_left_ = 1;       // that may need a fresh device
  std::deque<FreshDevices> fresh_;                   // by job; while exploring, all use the first
  std::mutex mutex_;
  std::vector<std::shared_ptr<TriageCase>> taken_up_;
  std::future<void> confirming_;  // those, one after another; it is last, so that it ends first
};

}  // namespace capuchin
