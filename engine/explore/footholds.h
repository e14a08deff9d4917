#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <set>

#include "explore/episode.h"

namespace capuchin {

// The screens that other strategies have reached and where solving for an input may get further:
// those with a view that handles touches itself, and, once coverage has stalled, those with a text
// field or a slider. Each layout is given out once. Thread-safe.
class Footholds {
 public:
  void note_screen(const Episode& episode);
  void note_step(bool ran_new_code);

  bool has_any();
  // The way to one, if any begins like `start`.
  std::optional<Trace> take(const Sequence& start);

 private:
  bool is_stalled() const;

  std::mutex mutex_;
  std::set<Fingerprint> layouts_;
  std::deque<Trace> canvases_;
  std::deque<Trace> forms_;
  std::size_t barren_steps_ = 0;
};

}  // namespace capuchin
