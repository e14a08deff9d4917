#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "execute/replay.h"
#include "search/discoveries.h"

namespace capuchin {

// A bucket as it is reported when nothing has checked it.
Finding untriaged(const Bucket& bucket);

// Minimizes the steps of one bucket, and reaches a verdict on them as in AppDoctor's Figure 4. The
// first half needs a device that has explored, and the second only a fresh one, so exploring can go
// on between the two. Both throw Abandoned.
class TriageCase {
 public:
  struct Hooks {
    // Gives a device that has not explored.
    std::function<std::shared_ptr<Device>()> fresh_device;
    // One will soon be asked for, and may boot meanwhile.
    std::function<void()> prepare_fresh_device = [] {};
    // While it holds, no time is spent on minimizing.
    std::function<bool()> hurry = [] { return false; };
    // Gives Finding::unchanged_since for the probes of a fresh device. It may be empty.
    std::function<std::string(ByteView probes)> unchanged_since;
  };

  // Another crash that an attempt has met.
  struct Other {
    Signature signature;
    Trace trace;
  };

  // `code` and `routes` must outlive it. `earlier` is what an earlier triage of the bucket came to.
  TriageCase(const AppCode& code, const Routes& routes, Hooks hooks, Bucket bucket,
             std::optional<Finding> earlier = {});

  // It takes about `event_budget` events at most, beside one replay of the steps as they were
  // found.
  void minimize(Device& finder, std::uint64_t event_budget);
  // Replays the steps in a fresh device, if the verdict needs that.
  Finding conclude();
  // Does both as fast as can be. It minimizes the steps only where that saves time.
  Finding conclude_at_once(Device& finder);

  const Bucket& bucket() const { return bucket_; }
  // The events that `minimize` has taken, with each install counted as several.
  std::uint64_t spent() const { return spent_; }
  // Those that were met in fresh devices.
  const Limits& limits() const { return limits_; }
  // Those since the last call.
  std::vector<Other> take_others() { return std::exchange(others_, {}); }

 private:
  bool exhausted() const { return spent_ >= limit_ || hooks_.hurry(); }
  Replay note_others(Replay result);
  Replay run(const Sequence& sequence);
  std::optional<Trace> shown_by(Replay result);
  std::optional<Trace> attempt(const Sequence& sequence);
  std::optional<Trace> by_known_shortcuts();
  std::optional<Trace> replay_as_found();
  void diagnose(const Trace& shown, const Sequence& as_found);
  bool confirm(const Sequence& sequence);
  bool is_hint() const;
  Trace minimized(const Trace& trace);
  std::optional<Trace> without_calls();
  Trace by_ordinary_input(const Trace& trace);
  std::optional<Trace> faithful_form(const Trace& sliced);
  std::optional<std::size_t> culprit_in(const Sequence& sequence);
  Trace on_the_plainest_phone(Trace trace);

  const AppCode& code_;
  const Routes& routes_;
  Hooks hooks_;
  Bucket bucket_;
  std::optional<Finding> earlier_;
  Finding finding_;
  Device* finder_ = nullptr;
  std::uint64_t spent_ = 0;
  std::uint64_t limit_ = 0;
  std::vector<Sequence> failed_;                       // on the finder
  std::vector<Sequence> to_confirm_;                   // until one of them shows the bug
  std::vector<Sequence> refuted_;                      // by a fresh device
  std::vector<std::pair<Sequence, Signature>> shown_;  // by the attempts that worked
  std::vector<Other> others_;
  bool met_made_up_answers_ = false;  // in the last attempt that worked
  Limits limits_;
};

}  // namespace capuchin
