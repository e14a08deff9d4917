#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "explore/discoveries.h"
#include "triage/triage.h"

namespace capuchin {

// Decides when each sighting is judged, and keeps the findings. Thread-safe.
class TriageDesk {
 public:
  // `announce` is called after each verdict, on the thread that reached it. Shortening gets
  // `thrift` times fewer events than usual.
  TriageDesk(const Discoveries& discoveries, std::function<Triage(std::size_t job)> make_triage,
             std::function<void(const Finding&)> announce, std::uint64_t thrift);

  // Takes over the verdicts of an earlier run. Returns its sightings, for the discoveries.
  std::vector<Sighting> inherit(const std::vector<Finding>& findings, std::vector<Sighting> open);

  // The sighting that a job should judge now, between two of its episodes. Triage takes a fixed
  // share of the events at most, so that a run repeats and goes on exploring.
  std::optional<Sighting> claim(std::size_t job, std::uint64_t events_explored);

  // Those without a verdict, and those whose verdict or steps later sightings or more events may
  // improve. The shortest come first, to leave the others what they do not spend.
  std::vector<Sighting> open_cases() const;

  // For a run by time, whose user is waiting: what is left gets fewer events if exploring had few.
  void keep_in_proportion(std::uint64_t events_explored);

  // These throw Abandoned. The second judges the first of the open cases that are `left`.
  void judge(const Sighting& sighting, Device& finder);
  void judge_at_the_end(std::span<const Sighting> left, std::size_t job, Device& finder);

  // One for each sighting, in the order found.
  std::vector<Finding> findings() const;
  // What a later run needs beside those: the sightings whose verdicts may yet change.
  std::vector<Sighting> unsettled() const;
  Limits limits() const;

 private:
  struct Judged {
    Finding finding;
    std::uint64_t sightings = 0;  // by then
  };

  // Returns the events that it took.
  std::uint64_t judge_within(std::uint64_t events, const Sighting& sighting, Device& finder);

  const Discoveries& discoveries_;
  std::function<Triage(std::size_t job)> make_triage_;
  std::function<void(const Finding&)> announce_;
  std::uint64_t thrift_;
  double part_at_the_end_ = 1;  // of the usual events
  mutable std::mutex mutex_;
  std::set<std::string> claimed_;
  std::map<std::string, Judged> judged_;
  std::uint64_t spent_ = 0;
  std::uint64_t explored_ = 0;  // by the last claim
  std::uint64_t spent_at_the_end_ = 0;
  std::uint64_t spent_on_calls_ = 0;
  Limits limits_;
};

}  // namespace capuchin
