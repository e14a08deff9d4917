#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "model/event.h"

namespace capuchin {

// Genie's abstraction: the types, ids and descriptions of the views, whatever their number or text.
Fingerprint structure_of(const Screen& screen);

// Which event has led from which structure to which. Thread-safe.
class Transitions {
 public:
  struct Edge {
    Event event;
    Fingerprint to = 0;
    Fingerprint group = 0;  // of its target; 0 for none
  };

  // The event has been aimed at `from`. Only presses, typing, scrolls, keys and answers are kept.
  void add(const Screen& from, const Event& event, const Screen& to);

  std::vector<Edge> edges_from(Fingerprint structure);

 private:
  std::mutex mutex_;
  std::map<Fingerprint, std::vector<Edge>> edges_;
};

// Whether both do the same to views that differ at most in their label.
bool is_same_move(const Event& first, const Event& second);

}  // namespace capuchin
