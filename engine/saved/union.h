#pragma once

#include <optional>

#include "explore/atlas.h"
#include "explore/screen_graph.h"
#include "explore/stock.h"
#include "saved/saved_run.h"

namespace capuchin {

// Joins runs of one app: one finding for each bug, all that any has covered or learnt, and the sums
// of their counts.
class Union {
 public:
  explicit Union(SavedRun first);

  // Throws BadInput if it is of another app or build, or counts code in another way.
  void add(SavedRun run);

  SavedRun result() &&;

 private:
  void take_in(const SavedRun& run);

  SavedRun whole_;
  ScreenGraph graph_;
  Stock stock_;
  Atlas atlas_;
};

}  // namespace capuchin
