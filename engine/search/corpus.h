#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "base/random.h"
#include "execute/trace.h"
#include "search/graph/screen_graph.h"

namespace capuchin {

// The sequences that reached new code. Thread-safe.
class Corpus {
 public:
  // The first `length` events of a trace. The trace has more, so it tells where they led.
  struct CorpusEntry {
    std::shared_ptr<const Trace> trace;
    std::size_t length = 0;
    std::size_t picks = 0;
  };

  // `fruitful` holds the lengths at which the trace had just reached new code.
  void add(const Trace& trace, const std::vector<std::size_t>& fruitful);

  // One that begins like `start`. It is likelier the more seldom its end has been visited.
  std::optional<CorpusEntry> pick(const Sequence& start, ScreenGraph& graph, Random& random);

  // For a run of a later build: a short way to each layout, the shortest first.
  std::vector<Sequence> sequences();

  // For a run that goes on from this: a way to each layout, with one more step, which tells where
  // it led.
  std::vector<Trace> prefixes();
  void absorb(const std::vector<Trace>& prefixes);

 private:
  std::mutex mutex_;
  std::map<Fingerprint, std::vector<CorpusEntry>> by_layout_;  // that they end in
};

}  // namespace capuchin
