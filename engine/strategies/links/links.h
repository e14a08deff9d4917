#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "search/strategy.h"
#include "strategies/links/activity_selector.h"

namespace capuchin {

// Delm: enters activities by intents whenever exploring goes round in circles. Between such tours
// it sends each component the intents that it invites, and malformed ones. See
// docs/internals/links.md.
class Links : public ResumableStrategy<Links> {
 public:
  explicit Links(const StrategyContext& context);

  void explore(Episode& episode, Random& random) override;

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, selector_);
    list(2, sent_);
    list(3, mutating_events_);
    list(4, touring_events_);
  }

 private:
  void take_up_analysis();
  Step send(const Intent& intent, Episode& episode);
  std::optional<Intent> next_mutation();
  void send_mutations(Episode& episode, Random& random);
  void tour(Episode& episode, Random& random);

  SharedState& shared_;
  const Analysis& analysis_;
  Shard shard_;
  bool is_alone_;
  std::mutex mutex_;
  const IntentMap* map_ = nullptr;
  ActivitySelector selector_;
  std::deque<Intent> mutations_;
  std::set<Fingerprint>
      sent_;  // of the mutations, before the analysis was there or in an earlier run
  std::size_t mutating_events_ = 0;
  std::size_t touring_events_ = 0;
};

}  // namespace capuchin
