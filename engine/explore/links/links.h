#pragma once

#include <deque>
#include <mutex>

#include "explore/links/itinerary.h"
#include "explore/strategy.h"

namespace capuchin {

// Delm: enters activities by intents whenever exploring goes round in circles. Between such tours
// it sends each component the intents that it invites, and malformed ones. See docs/links.md.
class Links : public Strategy {
 public:
  explicit Links(Knowledge& knowledge);

  std::string_view name() const override { return "links"; }
  void explore(Episode& episode, Random& random) override;

 private:
  void take_up_analysis();
  Step send(const Intent& intent, Episode& episode);
  std::optional<Intent> next_probe();
  void probe(Episode& episode, Random& random);
  void tour(Episode& episode, Random& random);

  Knowledge& knowledge_;
  std::mutex mutex_;
  const IntentMap* map_;
  Itinerary itinerary_;
  std::deque<Intent> probes_;
  std::vector<Intent> early_probes_;  // that were sent before the analysis was there
  std::size_t probing_events_ = 0;
  std::size_t touring_events_ = 0;
};

}  // namespace capuchin
