#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "explore/discoveries.h"
#include "triage/triage.h"

namespace capuchin {

// Whether the last step is a user's, or a direct call that one may bring about.
bool may_have_real_cause(const Sighting& sighting);

// Decides when each sighting is judged, and keeps the findings. Thread-safe.
class TriageDesk {
 public:
  // `announce` is called after each verdict, on the thread that reached it. Shortening gets
  // `thrift` times fewer events than usual.
  TriageDesk(Discoveries& discoveries, std::function<void(const Finding&)> announce,
             std::uint64_t thrift);

  // Takes over the verdicts of an earlier run. Returns its sightings, for the discoveries.
  std::vector<Sighting> inherit(const std::vector<Finding>& findings, std::vector<Sighting> open);

  // Takes over a verdict of the baseline, whose steps have just shown the bug again. They are not
  // shortened a second time.
  void adopt(const Finding& finding);

  // Takes note of a crash that was met after exploring, unless as good a way to it is known.
  void add_crash(const Symptom& symptom, Trace trace, std::size_t job);

  // The sighting that a job should judge now, between two of its episodes. Triage takes a fixed
  // share of the events at most, so that a run repeats and goes on exploring.
  std::optional<Sighting> claim(std::size_t job, std::uint64_t events_explored);

  // Those without a verdict, and those whose verdict or severity a later sighting may change. The
  // gravest come first, and then the shortest, to leave the others what they do not spend.
  std::vector<Sighting> unconfirmed_cases() const;
  // Those, and the ones whose steps a later sighting or more events may shorten.
  std::vector<Sighting> open_cases() const;
  // What has been made of the sighting so far.
  Finding finding_of(const Sighting& sighting) const;

  // For a run by time, whose user is waiting: what is left gets fewer events if exploring had few.
  void keep_in_proportion(std::uint64_t events_explored);

  // These throw Abandoned. The last judges the first of the open cases that are `left`.
  void confirm(const Sighting& sighting, Triage triage, Device& finder);
  void judge(const Sighting& sighting, Triage triage, Device& finder);
  void judge_at_the_end(std::span<const Sighting> left, Triage triage, Device& finder);

  // One for each sighting, in the order found.
  std::vector<Finding> findings() const;
  // What a later run needs beside those: the sightings whose verdicts may yet change.
  std::vector<Sighting> unsettled() const;
  Limits limits() const;

 private:
  struct Judged {
    Finding finding;
    std::uint64_t sightings = 0;  // by then
    bool is_adopted = false;
  };

  // Returns the events that it took.
  std::uint64_t judge_within(std::uint64_t events, const Sighting& sighting, Triage& triage,
                             Device& finder);
  void record(const Sighting& sighting, Finding finding, const Triage& triage);
  bool awaits_verdict(const Sighting& sighting) const;

  Discoveries& discoveries_;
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
