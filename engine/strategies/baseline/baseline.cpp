#include <algorithm>
#include <mutex>
#include <set>

#include "search/strategy.h"
#include "search/walk/actor.h"

namespace capuchin {
namespace {

constexpr MissPolicy miss_policy{7};

// Takes the sequences of an earlier build's run, as far as this build allows, and adds those that
// still reach new code to the corpus. The last and longest come first, since other strategies soon
// find the short ones.
class BaselineReplay : public ResumableStrategy<BaselineReplay> {
 public:
  explicit BaselineReplay(const StrategyContext& context)
      : shared_(context.shared), sequences_(context.baseline.value()) {
    for (std::size_t index = context.shard.number - 1; index < sequences_.size();
         index += context.shard.count)
      own_.insert(own_.begin(), index);
  }

  void explore(Episode& episode, Random& random) override {
    const std::span<const Event> events = take_for(episode.trace().sequence.entry);
    // A login may have been taken already.
    const auto rest = std::ranges::mismatch(events, episode.trace().sequence.events).in1;
    Actor actor(shared_, episode, random);
    actor.reach({rest, events.end()}, miss_policy);
    // The corpus takes only what has a step after it.
    episode.perform(Event::wait(0));
    actor.finish();
  }

  bool is_finished() override {
    const std::scoped_lock lock(mutex_);
    return std::ranges::all_of(own_, [this](std::size_t index) { return taken_.contains(index); });
  }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, taken_);
  }

 private:
  // One that starts by that entry, if any is left.
  std::span<const Event> take_for(const Entry& entry) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(own_, [this](std::size_t index) { return taken_.contains(index); });
    if (own_.empty()) return {};
    const auto fitting = std::ranges::find(
        own_, entry, [this](std::size_t index) { return sequences_[index].entry; });
    const std::size_t next = fitting == own_.end() ? own_.front() : *fitting;
    taken_.insert(next);
    return sequences_[next].events;
  }

  SharedState& shared_;
  std::span<const Sequence> sequences_;
  std::mutex mutex_;
  std::vector<std::size_t> own_;  // this shard's indices
  std::set<std::size_t> taken_;
};

}  // namespace

StrategyPlugin baseline_plugin() {
  return {.name = "baseline",
          .role = StrategyPlugin::Role::automatic,
          .make = [](const StrategyContext& context) {
            return context.baseline ? make_strategy<BaselineReplay>(context) : nullptr;
          }};
}

}  // namespace capuchin
