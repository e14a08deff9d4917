#include "explore/atlas.h"

#include <algorithm>

#include "model/screen_pattern.h"

namespace capuchin {
namespace {

// Beyond this, only another activity or kind of window gets a page.
constexpr std::size_t max_pages = 60;
constexpr std::size_t max_names = 300;
constexpr double least_likeness = 0.4;

double likeness(const std::set<Fingerprint>& first, const std::set<Fingerprint>& second) {
  const auto shared = static_cast<double>(
      std::ranges::count_if(first, [&](Fingerprint each) { return second.contains(each); }));
  const double all = static_cast<double>(first.size() + second.size()) - shared;
  return all == 0 ? 1 : shared / all;
}

WindowKind top_window_of(const Screen& screen) {
  const auto top = std::find_if(screen.windows.rbegin(), screen.windows.rend(),
                                [](const Window& window) { return window.touchable; });
  return top == screen.windows.rend() ? WindowKind::activity : top->kind;
}

void add_names(const Screen& screen, std::set<std::string>& names) {
  std::vector<std::string> seen = texts_on(screen);
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) seen.push_back(node.id);
  }
  for (std::string& name : seen) {
    if (!name.empty() && names.size() < max_names) names.insert(std::move(name));
  }
}

}  // namespace

std::size_t Atlas::place(const Screen& screen, const ScreenState& state) {
  Outline outline;
  for (const Action& action : state.actions) {
    if (action.node) outline.families.insert(action.family);
  }
  const WindowKind window = top_window_of(screen);
  std::size_t best = pages_.size();
  double best_likeness = pages_.size() < max_pages ? least_likeness : 0;
  for (std::size_t page = 0; page < pages_.size(); ++page) {
    if (pages_[page].glimpse.activity != screen.activity || pages_[page].window != window) continue;
    const double alike = likeness(outline.families, outlines_[page].families);
    if (alike < best_likeness) continue;
    best = page;
    best_likeness = alike;
  }
  if (best == pages_.size()) {
    pages_.push_back({.glimpse = {screen.activity}, .window = window});
    outlines_.push_back(std::move(outline));
  }
  add_names(screen, pages_[best].names);
  return best;
}

std::size_t Atlas::visit(const Screen& screen, const ScreenState& state, const Trace& trace,
                         std::optional<std::size_t> from) {
  const auto [known, is_new] = by_layout_.try_emplace(state.place.layout);
  if (is_new) known->second = place(screen, state);
  const std::size_t index = known->second;
  if (from == index) return index;

  MapPage& page = pages_[index];
  ++page.visits;
  if (from) pages_[*from].links.insert(index);
  // A parent is always shallower than its child, so there are no cycles.
  if (trace.length() < outlines_[index].depth) {
    outlines_[index].depth = trace.length();
    page.parent = from;
    page.way =
        trace.sequence.with(with_short_approach(trace, 0, trace.length(), 1, &Place::detail));
    page.glimpse.texts = texts_on(screen);
  }
  return index;
}

std::optional<std::size_t> Atlas::page_with(Fingerprint layout) const {
  const auto found = by_layout_.find(layout);
  return found == by_layout_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace capuchin
