#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "explore/independence/trail.h"
#include "model/sequence.h"
#include "oracle/course.h"

namespace capuchin {

// A seed that has yet to be run, or to be run again.
struct Draft {
  std::optional<Sequence> start;  // the user's fit any
  Course course;
  std::optional<Gist> purpose;  // the effect that it is to end in; the user's need none
  std::vector<Event> longer;    // to try if it does not
};

// Chooses which effects get a seed: each kind at once, and other instances of it as the run goes
// on. Thread-safe.
class Seedbed {
 public:
  explicit Seedbed(std::size_t seed_length) : seed_length_(seed_length) {}

  // Each kind gets one more seed in each `round`.
  void offer(const Sequence& start, const Trail& trail, Gist gist, std::size_t round);

  void put(Draft draft);
  // The shortest about the view that has had the fewest.
  std::optional<Draft> take(const Sequence& start);

  // It has not ended in its effect.
  void note_failure(Draft draft);

  std::size_t kinds();

  // The views that have changed by themselves in any seed.
  Restless restless();
  void note_restless(const Restless& roles);

 private:
  struct Claim {
    std::set<Fingerprint> details;
    std::set<Fingerprint> shortcuts;  // none is worth a second seed
    std::size_t failures = 0;
  };

  std::size_t seed_length_;
  std::mutex mutex_;
  std::deque<Draft> drafts_;
  std::map<Fingerprint, Claim> claims_;
  std::map<Fingerprint, std::size_t> tries_;  // by subject
  Restless restless_;
};

}  // namespace capuchin
