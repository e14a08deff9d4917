#include "strategies/independence/walk_history.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "strategies/independence/transitions.h"

namespace capuchin {

WalkHistory::WalkHistory(const Screen& first, VolatileViews volatile_views)
    : volatile_views_(std::move(volatile_views)),
      stops_{{0, layout_of(first, volatile_views_), structure_of(first)}} {}

std::optional<EffectSignature> WalkHistory::add(std::span<const Event> events,
                                                const Screen& screen) {
  if (events.empty()) return std::nullopt;
  forget_detour();
  events_.insert(events_.end(), events.begin(), events.end());
  stops_.push_back({events_.size(), layout_of(screen, volatile_views_), structure_of(screen)});
  walked_.insert(walked_.end(), events.begin(), events.end());
  const std::optional<EffectSignature> on_the_way = effect_on_the_way();
  const std::optional<EffectSignature> on_a_visit = effect_since_last_visit();
  if (on_the_way) revisit_.clear();
  return on_the_way ? on_the_way : on_a_visit;
}

std::optional<EffectSignature> WalkHistory::effect_on_the_way() {
  const Layout& latest = stops_.back().layout;
  for (effect_start_ = stops_.size() - 1; effect_start_ > 0;) {
    const Stop& earlier = stops_[--effect_start_];
    if (!is_similar(earlier.layout, latest)) continue;
    if (has_left(effect_start_)) break;
    return effect_signature_of(std::span(events_).subspan(earlier.length),
                               effects_between(earlier.layout, latest));
  }
  return std::nullopt;
}

// A step may show nothing until another page is opened again.
std::optional<EffectSignature> WalkHistory::effect_since_last_visit() {
  revisit_.clear();
  const Layout& latest = stops_.back().layout;
  const std::optional<Selector>& opener = events_.back().target;
  if (!opener || is_similar(stops_[stops_.size() - 2].layout, latest)) return std::nullopt;
  Visit& visit = visits_[fingerprint(latest.page, opener->id, opener->label, opener->index)];
  const Visit last = std::exchange(visit, {latest, events_, walked_.size()});
  if (last.way.empty() || !is_similar(last.layout, latest)) return std::nullopt;
  const auto since = std::span(walked_).subspan(last.walked);
  const std::optional<EffectSignature> effect_signature =
      effect_signature_of(since, effects_between(last.layout, latest));
  if (!effect_signature) return std::nullopt;
  revisit_ = last.way;
  revisit_.insert(revisit_.end(), since.begin(), since.end());
  return effect_signature;
}

// Then the latest screen is most likely about another item.
bool WalkHistory::has_left(std::size_t stop) const {
  const auto is_like = [](const Stop& one) {
    return [&one](const Stop& other) { return is_similar(one.layout, other.layout); };
  };
  const auto entry = std::ranges::find_if(stops_, is_like(stops_[stop]));
  return entry != stops_.begin() &&
         std::ranges::any_of(std::span(stops_).subspan(stop), is_like(*(entry - 1)));
}

// What was typed, granted or taken from another app may show only later.
void WalkHistory::forget_detour() {
  const Stop& latest = stops_.back();
  if (latest.layout.views.empty()) return;
  const auto first = std::ranges::find_if(stops_, [&](const Stop& stop) {
    return stop.structure == latest.structure &&
           std::ranges::equal(stop.layout.views, latest.layout.views, &View::is);
  });
  const auto given = std::span(events_).subspan(first->length);
  const auto brings_data = [&](const Event& event) {
    return event.kind == EventKind::accept ||
           (event.kind == EventKind::type && given.back().key != keycode::back);
  };
  if (std::ranges::any_of(given, brings_data)) return;
  events_.resize(first->length);
  stops_.erase(first + 1, stops_.end());
}

std::vector<Event> WalkHistory::shortcut() const {
  if (!revisit_.empty()) return revisit_;
  const auto events_between = [&](std::size_t from, std::size_t to) {
    return std::span(events_).first(stops_[to].length).subspan(stops_[from].length);
  };
  std::vector<Event> kept;
  for (std::size_t stop = 0; stop + 1 < stops_.size(); ++stop) {
    const auto types_at = [&](std::size_t each) {
      return events_[stops_[each].length].kind == EventKind::type;
    };
    std::size_t later = stop <= effect_start_ ? effect_start_ : stops_.size() - 2;
    while (stops_[later].structure != stops_[stop].structure) --later;
    // What is typed into a form is handed in later.
    for (; stop < later; ++stop) {
      if (types_at(stop) && stops_[stop].structure == stops_[later].structure)
        std::ranges::copy(events_between(stop, stop + 1), std::back_inserter(kept));
    }
    std::ranges::copy(events_between(stop, stop + 1), std::back_inserter(kept));
  }
  return kept;
}

}  // namespace capuchin
