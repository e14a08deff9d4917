#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "model/events/sequence.h"
#include "oracles/views/screen_trace.h"
#include "strategies/independence/walk_history.h"

namespace capuchin {

// A seed that has yet to be run, or to be run again.
struct SeedCandidate {
  std::optional<Sequence> start;  // the user's fit any
  ScreenTrace screen_trace;
  std::optional<EffectSignature> purpose;  // the effect that it is to end in; the user's need none
  std::vector<Event> longer;               // to try if it does not
  bool was_a_seed = false;                 // in the run that this one resumes

  // A resumed run takes it from the start, in any episode.
  void fields(auto& list) {
    list(1, screen_trace.events);
    list(2, purpose);
    list(3, longer);
    list(4, was_a_seed);
  }
};

// Chooses which effects get a seed: each kind at once, and other instances of it as the run goes
// on. Thread-safe.
class SeedSelector {
 public:
  explicit SeedSelector(std::size_t seed_length) : seed_length_(seed_length) {}

  // Each kind gets one more seed in each `round`.
  void offer(const Sequence& start, const WalkHistory& history, EffectSignature effect_signature,
             std::size_t round);

  void put(SeedCandidate candidate);
  // The shortest about the view that has had the fewest.
  std::optional<SeedCandidate> take(const Sequence& start);

  // It has not ended in its effect.
  void note_failure(SeedCandidate candidate);

  std::size_t kinds();

  // The views that have changed by themselves in any seed.
  VolatileViews volatile_views();
  void note_volatile_views(const VolatileViews& roles);

  // Those that are waiting, but for the user's.
  std::vector<SeedCandidate> candidates_to_resume();

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, claims_);
    list(2, tries_);
    list(3, volatile_views_);
  }

 private:
  struct Claim {
    std::set<Fingerprint> details;
    std::set<Fingerprint> shortcuts;  // none is worth a second seed
    std::size_t failures = 0;

    void fields(auto& list) {
      list(1, details);
      list(2, shortcuts);
      list(3, failures);
    }
  };

  std::size_t seed_length_;
  std::mutex mutex_;
  std::deque<SeedCandidate> candidates_;
  std::map<Fingerprint, Claim> claims_;
  std::map<Fingerprint, std::size_t> tries_;  // by subject
  VolatileViews volatile_views_;
};

}  // namespace capuchin
