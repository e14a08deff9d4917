#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/corpus.h"
#include "search/graph/screen_graph.h"
#include "search/input/values.h"
#include "search/prefix_queue.h"
#include "search/walk/lock_records.h"
#include "search/walk/walk_observer.h"

namespace capuchin {

// What all strategies and jobs of a run learn together.
struct SharedState {
  static constexpr std::size_t max_suggestions = 200;

  explicit SharedState(std::vector<Intent> declared = {}, AppWords words = {},
                       std::vector<InputRule> inputs = {})
      : intents(std::move(declared)), values(std::move(inputs), std::move(words)) {}

  std::vector<Intent> intents;  // that the app's manifest invites
  bool approximate = false;     // actions take their approximate form if they have one
  Values values;
  ScreenGraph graph;
  Corpus corpus;
  PrefixQueue suggestions{max_suggestions};  // steps that one strategy leaves to another
  LockRecords locks;
  std::function<std::vector<std::unique_ptr<WalkObserver>>()> make_observers;  // may be empty

  // For a run that is resumed. The graph and the corpus are saved apart, since merging joins them.
  void fields(auto& list) {
    list(1, values);
    list(2, suggestions);
    list(3, locks);
  }
};

}  // namespace capuchin
