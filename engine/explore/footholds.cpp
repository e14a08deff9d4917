#include "explore/footholds.h"

#include <algorithm>

namespace capuchin {
namespace {

constexpr std::size_t steps_until_stalled = 1000;
constexpr std::size_t max_waiting = 100;

}  // namespace

void Footholds::note_screen(const Episode& episode) {
  const std::scoped_lock lock(mutex_);
  if (!layouts_.insert(episode.state().place.layout).second) return;
  std::deque<Trace>* kind = nullptr;
  for (const Action& action : episode.state().actions) {
    const bool is_field = action.kind == ActionKind::type;
    const bool is_slider = action.kind == ActionKind::set_value &&
                           action.node->in(episode.screen()).has(Node::handles_touch);
    if (action.kind == ActionKind::touch) kind = &canvases_;
    if (kind == nullptr && (is_field || is_slider)) kind = &forms_;
  }
  if (kind != nullptr && kind->size() < max_waiting && !episode.trace().sequence.is_forced())
    kind->push_back(episode.trace());
}

void Footholds::note_step(bool ran_new_code) {
  const std::scoped_lock lock(mutex_);
  barren_steps_ = ran_new_code ? 0 : barren_steps_ + 1;
}

bool Footholds::is_stalled() const { return barren_steps_ >= steps_until_stalled; }

bool Footholds::has_any() {
  const std::scoped_lock lock(mutex_);
  return !canvases_.empty() || (is_stalled() && !forms_.empty());
}

std::optional<Trace> Footholds::take(const Sequence& start) {
  const std::scoped_lock lock(mutex_);
  for (std::deque<Trace>* kind : {&canvases_, &forms_}) {
    const auto found = std::ranges::find_if(
        *kind, [&](const Trace& each) { return each.sequence.starts_like(start); });
    if (found == kind->end() || (kind == &forms_ && !is_stalled())) continue;
    Trace way = std::move(*found);
    kind->erase(found);
    return way;
  }
  return std::nullopt;
}

}  // namespace capuchin
