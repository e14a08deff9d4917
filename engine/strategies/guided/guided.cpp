#include <atomic>

#include "search/strategy.h"
#include "search/walk/revisit.h"
#include "search/walk/walker.h"

namespace capuchin {
namespace {

constexpr int stale_limit_after_a_suggestion = 5;
constexpr double wander_chance = 0.02;
constexpr double revisit_chance = 0.35;
// For each decision, until all that the app invites have been sent thrice; then a tenth.
constexpr double intent_chance = 0.015;
// AppDoctor's bound for an execution with random choices.
constexpr std::size_t random_episode_length = 100;

// Walks by the screen graph. It also returns to sequences that reached new code, follows what other
// strategies suggest, sends the intents that the app invites, and sometimes just wanders.
class Guided : public ResumableStrategy<Guided> {
 public:
  explicit Guided(const StrategyContext& context)
      : shared_(context.shared), chooses_at_random_(context.options.has("--choice", "random")) {}

  void explore(Episode& episode, Random& random) override {
    Walker walker(shared_, episode, random);
    chooses_at_random_ ? walk_at_random(walker.actor(), episode, random)
                       : walk(walker, episode, random);
  }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, intents_sent_);
  }

 private:
  void walk(Walker& walker, Episode& episode, Random& random) {
    Actor& actor = walker.actor();
    if (const auto suggested =
            shared_.suggestions.take(episode.trace().sequence, episode.length() + 1)) {
      actor.reach(std::span(suggested->prefix.sequence.events).subspan(episode.length()),
                  skip_misses);
      walker.set_stale_limit(stale_limit_after_a_suggestion);
    } else if (episode.running() && random.chance(revisit_chance) &&
               revisit(shared_, episode, actor, random)) {
      walker.wander(random.between(2, 10));
    }
    while (walker.going()) {
      actor.yield_to_observers();
      if (!walker.going()) break;
      if (random.chance(wander_chance)) {
        walker.wander(random.between(3, 12));
      } else if (!send_intent(actor, random)) {
        walker.advance();
      }
    }
    actor.finish();
  }

  void walk_at_random(Actor& actor, const Episode& episode, Random& random) {
    for (std::size_t step = 0; episode.running() && step < random_episode_length; ++step) {
      if (!send_intent(actor, random)) actor.take(random.below(episode.state().actions.size()));
    }
  }

  // Returns whether it did.
  bool send_intent(Actor& actor, Random& random) {
    const std::vector<Intent>& intents = shared_.intents;
    std::unique_lock lock(mutex_);
    const bool all_sent = intents_sent_ >= 3 * intents.size();
    if (intents.empty() || !random.chance(all_sent ? intent_chance / 10 : intent_chance))
      return false;
    const Event event{.kind = EventKind::intent,
                      .intent = intents[intents_sent_++ % intents.size()]};
    lock.unlock();
    actor.perform({&event, 1});
    return true;
  }

  SharedState& shared_;
  bool chooses_at_random_;
  std::mutex mutex_;
  std::size_t intents_sent_ = 0;
};

}  // namespace

StrategyPlugin guided_plugin() {
  return {.name = "guided",
          .share = 1,
          .role = StrategyPlugin::Role::leads,
          .options = {{"--choice", StrategyOption::Form::word, {"model", "random"}}},
          .make = make_strategy<Guided>};
}

}  // namespace capuchin
