#pragma once

#include <mutex>
#include <optional>
#include <set>

#include "search/episode.h"
#include "search/prefix_queue.h"

namespace capuchin {

// The screens that other strategies have reached and where solving for an input may get further:
// those with a view that handles touches itself, and, once coverage has stalled, those with a text
// field or a slider. Each layout is given out once. Thread-safe.
class StartScreens {
 public:
  void note_screen(const Episode& episode);
  void note_step(bool ran_new_code);

  bool has_any();
  // The prefix of one, if any begins like `start`.
  std::optional<Trace> take(const Sequence& start);

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, layouts_);
    list(2, canvases_);
    list(3, forms_);
    list(4, unproductive_steps_);
  }

 private:
  static constexpr std::size_t max_waiting = 100;

  bool is_stalled();

  std::mutex mutex_;
  std::set<Fingerprint> layouts_;
  PrefixQueue canvases_{max_waiting};
  PrefixQueue forms_{max_waiting};
  std::size_t unproductive_steps_ = 0;
};

}  // namespace capuchin
