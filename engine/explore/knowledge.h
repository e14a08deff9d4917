#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <vector>

#include "explore/disturber.h"
#include "explore/footholds.h"
#include "explore/leads.h"
#include "explore/lock_records.h"
#include "explore/screen_graph.h"
#include "explore/stakes.h"
#include "explore/stock.h"
#include "explore/transitions.h"
#include "explore/values.h"
#include "model/callback_map.h"
#include "model/intent_map.h"
#include "model/mutant_tally.h"
#include "model/search_tally.h"
#include "model/sequence.h"
#include "model/shard.h"

namespace capuchin {

enum class SearchOrder : std::uint8_t { breadth_first, depth_first };

// What the sequences of `concolic` are made of.
struct Moves {
  bool taps = true;
  bool drags = true;
  bool text = true;
  bool keys = false;
};

// Of `independence`; the defaults are Genie's, but for the number of seeds.
struct Bounds {
  std::size_t seeds = 100;  // that have mutants left
  std::size_t seed_length = 15;
  std::size_t mutants = 300;  // for one place in a seed
  std::size_t insertion_length = 8;
};

// The user's choices of how to explore.
struct Tactics {
  bool approximate = false;    // actions take their approximate form if they have one
  bool random_choice = false;  // `guided` takes any action on the screen, and uses no model
  SearchOrder order = SearchOrder::breadth_first;  // of `systematic`
  std::size_t depth = 4;                           // of that, and of `concolic`
  bool follows_dependencies = true;                // these two are for `callbacks`
  bool solves_arguments = true;
  bool prunes = true;  // these two are for `concolic`
  Moves moves;
  Bounds bounds;
  Shard shard;
};

// Of the app's code, in the background. A future is not valid if no strategy asked for it.
struct Analysis {
  struct Wanted {
    bool intents = false;
    bool callbacks = false;
  };

  IntentMap declared;  // what the manifest tells at once
  std::shared_future<IntentMap> intents;
  std::shared_future<CallbackMap> callbacks;
  std::function<void()> begin;  // a short run may never need it; may be empty
  std::function<bool()> stop;   // ends a wait for the result; may be empty
  bool must_repeat = false;     // it is waited for, rather than taken up when it is ready

  // Null until a strategy has had so many events, whether or not the result was cached.
  template <typename Result>
  const Result* result_of(const std::shared_future<Result>& part, std::size_t events) const {
    constexpr std::size_t head_start = 150;
    if (begin) begin();
    if (!part.valid() || events < head_start) return nullptr;
    const std::chrono::milliseconds patience(must_repeat ? 100 : 0);
    while (part.wait_for(patience) == std::future_status::timeout) {
      if (!must_repeat || (stop && stop())) return nullptr;
    }
    return &part.get();
  }
};

// What all strategies and jobs of a run share.
struct Knowledge {
  explicit Knowledge(Tactics chosen = {}, std::vector<Intent> declared = {}, AppWords words = {},
                     std::vector<InputRule> inputs = {})
      : tactics(chosen),
        intents(std::move(declared)),
        values(std::move(inputs), std::move(words)) {}

  Tactics tactics;
  std::vector<Intent> intents;  // that the app's manifest invites
  Values values;
  Analysis analysis;
  ScreenGraph graph;
  Stock stock;
  Leads leads;
  LockRecords locks;
  Footholds footholds;
  Disturber disturber;
  std::vector<Sequence> seed_tests;  // the user's own, for `independence`
  bool has_several_strategies = false;
  std::optional<Transitions> transitions;  // these two only if a strategy needs them
  std::optional<Stakes> stakes;
  std::optional<SearchTally> search;  // these two once exploring has ended
  std::optional<MutantTally> mutants;
};

}  // namespace capuchin
