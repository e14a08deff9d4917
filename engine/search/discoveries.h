#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "execute/trace.h"
#include "model/code/coverage.h"
#include "model/finding.h"
#include "model/limits.h"
#include "search/graph/routes.h"
#include "search/intent_log.h"
#include "search/request_log.h"
#include "search/screen_mapper.h"

namespace capuchin {

// The violations with one signature that exploring has met.
struct Bucket {
  Signature signature;
  std::string found_by;
  std::size_t job = 0;  // that met it first
  std::uint64_t count = 0;
  std::vector<Trace> traces;  // a few that end in it: the easiest to reach first, then the shortest
  // If the first needs an intent: the same with a user's way in its place. Nobody has tried it.
  std::optional<Sequence> by_users_way;
};

// What all jobs have found so far. Thread-safe.
class Discoveries {
 public:
  explicit Discoveries(std::function<Moment()> clock = [] { return Moment(); })
      : clock_(std::move(clock)) {}

  // Returns whether it is new.
  bool add_violation(const Signature& signature, const Trace& trace, std::string_view found_by,
                     std::size_t job);
  // `trace` led there, last from the page `from` of the map. Returns the page that it is on now.
  std::optional<std::size_t> add_screen(const Screen& screen, const ScreenState& state,
                                        const Trace& trace, std::optional<std::size_t> from);
  // A user's step has led to that screen, and met the `limits`. `page` is the last of the app's
  // that it was on. `fatal` is the limit that has ended the app, if one has.
  void add_users_step(std::size_t page, const Screen& screen, const ScreenState& state,
                      const std::vector<std::string>& limits, const std::string& fatal);
  // The runtime fell short on that screen.
  void add_limit(const Screen& screen, bool ended_app);
  // Returns whether any of the probes is new. What direct calls have hit is still new to others.
  bool add_probes(ByteView probes, bool after_call = false);

  // Takes over what an earlier run has found. It must come before all else.
  void resume(std::vector<Bucket> buckets, const ScreenMap& map, OutOfReach out_of_reach,
              ProbeHits hits, bool saw_widgets);

  // In the order found.
  std::vector<Bucket> buckets(const std::function<bool(const Bucket&)>& is_wanted =
                                  [](const Bucket&) { return true; }) const;
  std::size_t bucket_count() const;
  std::set<std::string> activities() const;
  std::size_t layout_count() const;
  bool saw_widgets() const;
  OutOfReach out_of_reach() const;
  ProbeHits probes() const;
  ScreenMapper mapper() const;
  IntentLog& intents() { return intents_; }
  RequestLog& requests() { return requests_; }
  Routes& routes() { return routes_; }

 private:
  std::function<Moment()> clock_;
  mutable std::mutex mutex_;
  std::vector<Bucket> buckets_;
  std::set<std::string> activities_;
  std::set<Fingerprint> layouts_;
  ScreenMapper mapper_;
  IntentLog intents_;
  RequestLog requests_;
  Routes routes_;
  bool saw_widgets_ = false;
  OutOfReach out_of_reach_;
  Bytes probes_;
  Bytes probes_after_calls_;
  ProbeHits hits_;
};

}  // namespace capuchin
