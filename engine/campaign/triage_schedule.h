#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "campaign/exploration.h"
#include "campaign/time_bound.h"
#include "triage/triage_queue.h"

namespace capuchin {

// Fits triage into the time of a run. With --time, every finding is confirmed before any is
// minimized. Without, each is minimized and then confirmed, which takes one fresh device less.
class TriageSchedule {
 public:
  struct Hooks {
    std::function<std::unique_ptr<Device>(std::size_t job)> make_fresh_device;
    std::function<bool()> interrupted;  // then nothing more is minimized
    std::function<bool()> abandon;      // then nothing more is begun
    std::function<bool(const Finding&)> is_known;
    // As in Triage::Hooks.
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

  // These throw Abandoned. The first is for a job between two of its episodes.
  void take_up(const Bucket& bucket, Device& finder);
  void confirm_all(std::span<const std::unique_ptr<Device>> devices);
  void minimize_all(std::span<const std::unique_ptr<Device>> devices);

 private:
  using Work = std::function<void(std::span<const Bucket> left, std::size_t job)>;

  bool is_timed() const { return context_.config.time.has_value(); }
  void count_unconfirmed();
  std::shared_ptr<Device> fresh_device(std::size_t job, bool may_be_used);
  Triage make_triage(std::size_t job, const Bucket& bucket, std::function<bool()> hurry);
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
  std::vector<std::shared_ptr<Device>> confirmers_;  // by job; kept only when time is short
};

}  // namespace capuchin
