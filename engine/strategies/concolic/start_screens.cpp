#include "strategies/concolic/start_screens.h"

namespace capuchin {
namespace {

constexpr std::size_t steps_until_stalled = 1000;

}  // namespace

void StartScreens::note_screen(const Episode& episode) {
  const std::scoped_lock lock(mutex_);
  if (!layouts_.insert(episode.state().hashes.layout).second) return;
  PrefixQueue* kind = nullptr;
  for (const Action& action : episode.state().actions) {
    const bool is_field = action.kind == ActionKind::type;
    const bool is_slider = action.kind == ActionKind::set_value &&
                           action.node->in(episode.screen()).has(Node::handles_touch);
    if (action.kind == ActionKind::touch) kind = &canvases_;
    if (kind == nullptr && (is_field || is_slider)) kind = &forms_;
  }
  if (kind != nullptr && !episode.trace().sequence.is_forced())
    kind->add_once(episode.state().hashes.layout, episode.trace());
}

void StartScreens::note_step(bool ran_new_code) {
  const std::scoped_lock lock(mutex_);
  unproductive_steps_ = ran_new_code ? 0 : unproductive_steps_ + 1;
}

bool StartScreens::is_stalled() {
  const std::scoped_lock lock(mutex_);
  return unproductive_steps_ >= steps_until_stalled;
}

bool StartScreens::has_any() { return !canvases_.empty() || (is_stalled() && !forms_.empty()); }

std::optional<Trace> StartScreens::take(const Sequence& start) {
  std::optional<PrefixQueue::Item> item = canvases_.take(start);
  if (!item && is_stalled()) item = forms_.take(start);
  return item ? std::optional(std::move(item->prefix)) : std::nullopt;
}

}  // namespace capuchin
