#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "model/events/event.h"

namespace capuchin {

// Genie's abstraction: the types, ids and descriptions of the views, whatever their number or text.
// But all menus would be alike then, so their texts count, and those of a dialog's buttons.
Fingerprint structure_of(const Screen& screen);

// Which event has led from which structure to which. Thread-safe.
class Transitions {
 public:
  struct Edge {
    Event event;
    Fingerprint to = 0;
    Fingerprint group = 0;  // of its target; 0 for none
    Fingerprint move = 0;
    bool is_idle = false;  // it has changed nothing on the screen
    bool chooses = false;  // it ticks, slides or edits what may be a setting

    void fields(auto& list) {
      list(1, event);
      list(2, to);
      list(3, group);
      list(4, move);
      list(5, is_idle);
      list(6, chooses);
    }
  };
  using Edges = std::vector<std::shared_ptr<const Edge>>;

  // The event has been aimed at `from`. Only presses, typing, scrolls, keys and answers are kept.
  void add(const Screen& from, const Event& event, const Screen& to);

  Edges edges_from(Fingerprint structure);

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    std::map<Fingerprint, std::vector<Edge>> plain;
    for (const auto& [from, edges] : edges_) {
      for (const auto& edge : edges) plain[from].push_back(*edge);
    }
    list(1, plain);
    if (!list.reads) return;
    for (const auto& [from, edges] : plain) {
      for (const Edge& edge : edges) edges_[from].push_back(std::make_shared<const Edge>(edge));
    }
  }

 private:
  std::mutex mutex_;
  std::map<Fingerprint, Edges> edges_;
};

// The same for like steps on any screen. The label of a list's row is data, and does not count.
Fingerprint move_of(const Event& event);
// The same for an event that is aimed at the screen, where a list's heading differs from its rows.
Fingerprint move_on(const Screen& screen, const Event& event);

// Whether both do the same to views that differ at most in their label.
bool is_same_move(const Event& first, const Event& second);

}  // namespace capuchin
