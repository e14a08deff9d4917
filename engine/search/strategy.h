#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "formats/binary.h"
#include "model/shard.h"
#include "model/statistics.h"
#include "search/analysis.h"
#include "search/episode.h"
#include "search/shared_state.h"
#include "search/strategy_options.h"

namespace capuchin {

// A way to choose events. All jobs share one instance, so it guards whatever it remembers.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // Gives events until the episode ends or another would be worth more.
  virtual void explore(Episode& episode, Random& random) = 0;
  // Whether it has nothing left to try.
  virtual bool is_finished() { return false; }
  // Is called as any strategy's walk begins. Null if it learns nothing from walks.
  virtual std::unique_ptr<WalkObserver> observe_walk() { return nullptr; }

  // Of this run alone, without those that it resumes. Empty if it has none to tell.
  virtual std::optional<Statistics> statistics() { return std::nullopt; }
  virtual std::vector<Explored> explored() { return {}; }

  // Its progress, for --resume. It may be called while episodes run.
  virtual std::string save() { return {}; }
  // Takes in what an instance with the same options has saved, before any episode. Throws BadInput.
  virtual void restore(std::string_view /*saved*/) {}
};

// A strategy whose progress is what its member `fields` lists (formats/binary.h).
template <typename Derived>
class ResumableStrategy : public Strategy {
 public:
  std::string save() override { return to_binary(static_cast<Derived&>(*this)); }
  void restore(std::string_view saved) override {
    read_binary(saved, static_cast<Derived&>(*this));
  }

 private:
  friend Derived;
  ResumableStrategy() = default;
};

// What a strategy is made with. All that it refers to outlives the strategy.
struct StrategyContext {
  SharedState& shared;
  const Analysis& analysis;
  StrategyOptions options;
  Shard shard;
  bool is_alone = true;                               // no other strategy runs
  std::span<const Sequence> seed_tests;               // the user's own
  std::optional<std::span<const Sequence>> baseline;  // the sequences of an earlier build's run
  const RequestLog* requests = nullptr;
};

// All that the rest of the engine knows of a strategy. Each folder of strategies/ defines one.
struct StrategyPlugin {
  enum class Role : std::uint8_t {
    leads,      // it gains the most at first, so the mix begins with it
    follows,    // in the mix, it starts from where the leader has got to
    assists,    // beside others it only serves them, and keeps its share even if it is named
    automatic,  // it cannot be named, and joins each run for which `make` gives it
  };

  struct Needs {
    Analysis::Wanted analysis;
    bool path_traces = false;        // which a real phone cannot give
    bool agent = false;              // on a real phone
    std::string_view without_agent;  // what it is left with there, if the agent only helps it
  };

  std::string_view name;
  double share = 0;  // of the default mix, in which 0 leaves it out
  Role role = Role::follows;
  Needs needs;
  bool enters_by_intents = false;  // so it can test an app whose launcher shows nothing
  std::vector<StrategyOption> options;
  std::unique_ptr<Strategy> (*make)(const StrategyContext&) = nullptr;
  std::string (*summary)(const Statistics&) = nullptr;  // a sentence, or nothing
};

template <typename Kind>
std::unique_ptr<Strategy> make_strategy(const StrategyContext& context) {
  return std::make_unique<Kind>(context);
}

}  // namespace capuchin
