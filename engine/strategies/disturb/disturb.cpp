#include <utility>

#include "search/graph/shortcuts.h"
#include "search/strategy.h"
#include "search/walk/revisit.h"
#include "search/walk/walker.h"
#include "strategies/disturb/data_loss_checker.h"

namespace capuchin {
namespace {

// Interruptions are slow, and minimizing takes each attempt twice. So episodes are short, and get
// deep by beginning there.
constexpr std::size_t max_episode_length = 100;
// Another strategy's walk is checked so far. Later screens are left to the queue.
constexpr std::size_t max_checked_length = 200;
constexpr std::size_t max_unchecked = 200;
constexpr double revisit_chance = 0.6;
// A choice is made in the last steps before it is noted.
constexpr std::size_t kept_steps = 3;
constexpr std::size_t kept_steps_after_a_miss = 25;

// Walks, and checks each screen for data loss. Beside other strategies, it first goes to the
// dialogs and changed forms that they have come to.
class Disturb : public ResumableStrategy<Disturb> {
 public:
  explicit Disturb(const StrategyContext& context)
      : shared_(context.shared), is_alone_(context.is_alone) {}

  void explore(Episode& episode, Random& random) override {
    if (visit_an_unchecked_screen(episode)) return;
    Actor actor(shared_, episode, random);
    if (random.chance(revisit_chance)) revisit(shared_, episode, actor, random);
    const std::size_t end = episode.length() + max_episode_length;
    LossDetector detector;
    walk_on(shared_, episode, random, [&] {
      checker_.check(episode, detector, unchecked_);
      return !episode.running() || episode.length() >= end;
    });
  }

  std::unique_ptr<WalkObserver> observe_walk() override {
    return is_alone_ ? nullptr : std::make_unique<Observer>(*this);
  }

  void fields(auto& list) {
    list(1, checker_);
    list(2, unchecked_);
  }

 private:
  class Observer : public WalkObserver {
   public:
    explicit Observer(Disturb& strategy) : strategy_(strategy) {}

    void before_action(const Episode& episode) override {
      if (!can_be_disturbed(episode.screen())) return;
      for_queueing_.see(episode.screen());
      if (episode.trace().sequence.is_forced()) return;
      for (const Fingerprint key : for_queueing_.main_losable_keys())
        strategy_.unchecked_.add_once(key, episode.trace());
    }

    // A check costs far less here than the way back to this screen.
    void between_actions(Episode& episode) override {
      if (strategy_.checker_.has_begun() && episode.length() <= max_checked_length)
        strategy_.checker_.check(episode, for_checking_, strategy_.unchecked_);
    }

   private:
    Disturb& strategy_;
    LossDetector for_queueing_;
    LossDetector for_checking_;
  };

  // Returns whether there was one.
  bool visit_an_unchecked_screen(Episode& episode) {
    std::optional<PrefixQueue::Item> item =
        episode.running() ? unchecked_.take(episode.trace().sequence) : std::nullopt;
    if (!item) return false;
    LossDetector detector;
    detector.see(episode.screen());
    // A detour may have made what the screen needs, such as a list's first row.
    const std::size_t kept = item->was_missed ? kept_steps_after_a_miss : kept_steps;
    const auto likeness = item->was_missed ? &StateHashes::detail : &StateHashes::state;
    episode.reach(
        with_short_approach(item->prefix, episode.length(), item->prefix.length(), kept, likeness),
        skip_misses, [&](const Event& event) {
          const StepResult result = episode.perform(event).result;
          detector.see(episode.screen());
          return result;
        });
    if (!detector.main_losable_keys().contains(item->key)) unchecked_.retry(std::move(*item));
    checker_.check(episode, detector, unchecked_);
    return true;
  }

  SharedState& shared_;
  bool is_alone_;
  DataLossChecker checker_;
  PrefixQueue unchecked_{max_unchecked};
};

}  // namespace

StrategyPlugin disturb_plugin() {
  return {.name = "disturb", .share = 0.6, .make = make_strategy<Disturb>};
}

}  // namespace capuchin
