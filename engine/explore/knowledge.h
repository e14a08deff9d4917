#pragma once

#include <cstdint>
#include <future>
#include <vector>

#include "explore/screen_graph.h"
#include "explore/stock.h"
#include "explore/values.h"
#include "model/intent_map.h"

namespace capuchin {

enum class SearchOrder : std::uint8_t { breadth_first, depth_first };

// The user's choices of how to explore.
struct Tactics {
  bool approximate = false;    // actions take their approximate form if they have one
  bool random_choice = false;  // `guided` takes any action on the screen, and uses no model
  SearchOrder order = SearchOrder::breadth_first;  // these two are for `systematic`
  std::size_t depth = 4;
};

// Of the app's code, in the background.
struct Analysis {
  IntentMap declared;                  // what the manifest tells at once
  std::shared_future<IntentMap> full;  // not valid if there is none
  bool must_repeat = false;            // it is waited for, rather than taken up when it is ready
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
};

}  // namespace capuchin
