#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/stopwatch.h"
#include "campaign/exploration.h"
#include "triage/triage_queue.h"

namespace capuchin {

// Saves a run as it goes. Thread-safe.
class Checkpointer {
 public:
  // All must outlive it.
  Checkpointer(const RunContext& context, const TriageQueue& queue, const Environment& environment,
               std::function<Moment()> clock);

  // From now on the run is saved every few seconds. `heading` has what only the campaign knows.
  void start(Report heading);

  // A device tells them only to the thread of its job.
  void note_limits(std::size_t job, const Limits& limits);

  // Saves the run and writes its report, now. A failure is kept for `finish`.
  void save();
  bool has_failed() const { return has_failed_; }

  // Ends the saving, and returns the run as it stands, without the devices' limits. Throws Error if
  // any of it could not be saved.
  SavedRun finish(Report heading);

 private:
  // Keeps work that is repeated to a small share of a core.
  struct Throttle {
    Stopwatch since_start;
    double seconds = 0;  // that it took the last time

    void run_if_due(const std::function<void()>& work);
  };

  void save(bool with_report);
  SavedRun snapshot(Report report);
  void measure(const ProbeHits& hits);
  void save_progress();

  RunContext context_;
  const TriageQueue& queue_;
  const Environment& environment_;
  std::function<Moment()> clock_;

  std::mutex limits_mutex_;
  std::vector<Limits> limits_;

  std::mutex mutex_;
  Report heading_;
  Coverage coverage_;
  std::optional<std::size_t> measured_gains_;
  Throttle measuring_;
  ExplorationState::Progress progress_;
  Throttle saving_progress_;
  std::size_t reported_crashes_ = 0;
  std::string failure_;
  std::atomic<bool> has_failed_ = false;
  std::jthread ticker_;
};

}  // namespace capuchin
