#pragma once

#include <optional>

#include "saved/saved_run.h"
#include "search/corpus.h"
#include "search/graph/screen_graph.h"
#include "search/screen_mapper.h"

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
  Corpus corpus_;
  ScreenMapper mapper_;
};

}  // namespace capuchin
