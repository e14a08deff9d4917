#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "campaign/exploration.h"
#include "campaign/time_bound.h"
#include "campaign/triage_desk.h"

namespace capuchin {

// Fits triage into the time of a run. With --time, every finding is confirmed before any is
// shortened. Without, each is shortened and then confirmed, which takes one fresh device less.
class TriageSchedule {
 public:
  struct Hooks {
    std::function<std::unique_ptr<Device>(std::size_t job)> make_fresh_device;
    std::function<bool()> interrupted;  // then nothing more is shortened
    std::function<bool()> abandon;      // then nothing more is begun
    std::function<bool(const Finding&)> is_known;
    // As in Triage::Hooks.
    std::function<std::string(ByteView probes)> unchanged_since;
  };

  // All must outlive it.
  TriageSchedule(const Expedition& expedition, TriageDesk& desk, const TimeBound& time,
                 StatusLine& status, Hooks hooks);

  // What the first device took to boot and to start the app.
  void note_startup(double seconds) { boot_seconds_ = seconds; }
  void note_exploring(double seconds);

  // What exploring must leave, so that the possible errors can be confirmed. Thread-safe.
  double seconds_to_confirm() const;

  // These throw Abandoned. The first is for a job between two of its episodes.
  void take_up(const Sighting& sighting, Device& finder);
  void confirm_all(std::span<const std::unique_ptr<Device>> devices);
  void shorten_all(std::span<const std::unique_ptr<Device>> devices);

 private:
  using Work = std::function<void(std::span<const Sighting> left, std::size_t job)>;

  bool is_timed() const { return expedition_.plan.time.has_value(); }
  void count_unconfirmed();
  std::shared_ptr<Device> fresh_device(std::size_t job, bool may_be_used);
  Triage make_triage(std::size_t job, const Sighting& sighting, std::function<bool()> hurry);
  void work_through(const std::vector<Sighting>& cases, std::string_view doing, const Work& work);

  Expedition expedition_;
  TriageDesk& desk_;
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
