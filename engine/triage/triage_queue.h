#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "oracles/severity.h"
#include "search/discoveries.h"
#include "triage/triage_case.h"

namespace capuchin {

// What it would be if its best steps were confirmed.
Severity severity_of(const Bucket& bucket);

// Whether the last step is a user's, or a direct call that one may bring about.
bool may_have_real_cause(const Bucket& bucket);

// Decides when each bucket is triaged, and keeps the findings. Thread-safe.
class TriageQueue {
 public:
  // `announce` is called after each verdict, on the thread that reached it. Minimizing gets
  // `budget_divisor` times fewer events than usual.
  TriageQueue(Discoveries& discoveries, std::function<void(const Finding&)> announce,
              std::uint64_t budget_divisor);

  // Takes over the verdicts of an earlier run. Returns its buckets, for the discoveries.
  std::vector<Bucket> resume(const std::vector<Finding>& findings, std::vector<Bucket> open);

  // Takes over a verdict of the baseline, whose steps have just shown the bug again. They are not
  // minimized a second time.
  void adopt(const Finding& finding);

  // Takes note of a crash that was met after exploring, unless as good a way to it is known.
  void add_violation(const Signature& signature, Trace trace, std::size_t job);

  // The bucket that a job should triage now, between two of its episodes. That depends only on the
  // events so far, so that a run repeats.
  std::optional<Bucket> claim(std::size_t job, std::uint64_t events_explored);

  // Those without a verdict, and those whose verdict or severity a later bucket may change. The
  // gravest come first, and then the shortest, to leave the others what they do not spend.
  std::vector<Bucket> unconfirmed_cases() const;
  // Those, and the ones whose steps a later bucket or more events may minimize.
  std::vector<Bucket> open_cases() const;
  // What has been made of the bucket so far.
  Finding finding_of(const Bucket& bucket) const;

  // For a run by time, whose user is waiting: what is left gets fewer events if exploring had few.
  void keep_in_proportion(std::uint64_t events_explored);

  TriageCase open(const Bucket& bucket, const AppCode& code, TriageCase::Hooks hooks) const;
  // These two give a case its budget, and throw Abandoned. The second is for the first of the open
  // cases that are `left` when exploring has ended.
  void minimize(TriageCase& triage, Device& finder);
  void minimize_at_the_end(TriageCase& triage, std::span<const Bucket> left, Device& finder);
  // Takes in a case's verdict, unless an earlier one is better.
  void record(const TriageCase& triage, Finding finding);

  // One for each bucket, in the order found.
  std::vector<Finding> findings() const;
  // What a later run needs beside those: the buckets whose verdicts may yet change.
  std::vector<Bucket> unsettled() const;
  Limits limits() const;

 private:
  struct Triaged {
    Finding finding;
    std::uint64_t count = 0;  // of the bucket, by then
    bool is_adopted = false;
  };

  void minimize_within(std::uint64_t events, TriageCase& triage, Device& finder);
  bool awaits_verdict(const Bucket& bucket) const;

  Discoveries& discoveries_;
  std::function<void(const Finding&)> announce_;
  std::uint64_t budget_divisor_;
  double part_at_the_end_ = 1;  // of the usual events
  mutable std::mutex mutex_;
  std::set<std::string> claimed_;
  std::map<std::string, Triaged> verdicts_;
  std::uint64_t spent_ = 0;
  std::uint64_t explored_ = 0;  // by the last claim
  std::uint64_t spent_at_the_end_ = 0;
  std::uint64_t spent_on_calls_ = 0;
  Limits limits_;
};

}  // namespace capuchin
