#pragma once

#include <cstdint>
#include <vector>

#include "explore/screen_graph.h"
#include "explore/stock.h"
#include "explore/values.h"

namespace capuchin {

enum class SearchOrder : std::uint8_t { breadth_first, depth_first };

// The user's choices of how to explore.
struct Tactics {
  bool approximate = false;    // actions take their approximate form if they have one
  bool random_choice = false;  // `guided` takes any action on the screen, and uses no model
  SearchOrder order = SearchOrder::breadth_first;  // these two are for `systematic`
  std::size_t depth = 4;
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
  ScreenGraph graph;
  Stock stock;
};

}  // namespace capuchin
