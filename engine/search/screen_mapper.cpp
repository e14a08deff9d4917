#include "search/screen_mapper.h"

#include <algorithm>

#include "screen/screen_pattern.h"
#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

// Beyond this, only another activity or kind of window gets a page.
constexpr std::size_t max_pages = 60;
constexpr std::size_t max_names = 300;
constexpr std::size_t max_obstacles = 40;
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

MapPage page_of(const Screen& screen, const ScreenState& state) {
  MapPage page{.thumbnail = {screen.activity}, .window = top_window_of(screen)};
  for (const Action& action : state.actions) {
    if (action.node) page.families.insert(action.family);
  }
  for (std::string& text : texts_on(screen)) page.names.insert(std::move(text));
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) page.names.insert(node.id);
  }
  page.layouts = {state.hashes.layout};
  return page;
}

// Empty if the node is none.
std::string_view obstacle_in(const Node& node, const Screen& screen) {
  if (node.has(Node::password)) return obstacle::password_field;
  const bool is_large =
      2 * node.bounds.width() > screen.width && 2 * node.bounds.height() > screen.height;
  return is_large && node.class_name.ends_with("WebView") ? obstacle::web_page : "";
}

}  // namespace

std::size_t ScreenMapper::place(const MapPage& other) {
  std::size_t best = pages_.size();
  double best_likeness = pages_.size() < max_pages ? least_likeness : 0;
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    const MapPage& page = pages_[index];
    if (page.thumbnail.activity != other.thumbnail.activity || page.window != other.window)
      continue;
    const double alike = likeness(other.families, page.families);
    if (alike < best_likeness) continue;
    best = index;
    best_likeness = alike;
  }
  if (best == pages_.size()) {
    pages_.push_back({.thumbnail = {other.thumbnail.activity},
                      .window = other.window,
                      .families = other.families});
  }
  MapPage& page = pages_[best];
  for (const std::string& name : other.names) {
    if (!name.empty() && page.names.size() < max_names) page.names.insert(name);
  }
  for (const Fingerprint layout : other.layouts) {
    if (by_layout_.try_emplace(layout, best).second) page.layouts.insert(layout);
  }
  return best;
}

void ScreenMapper::absorb(const ScreenMap& other) {
  std::vector<std::size_t> indices;
  indices.reserve(other.size());
  for (const MapPage& page : other) indices.push_back(place(page));
  for (std::size_t theirs = 0; theirs < other.size(); ++theirs) {
    const MapPage& source = other[theirs];
    MapPage& page = pages_[indices[theirs]];
    page.visits += source.visits;
    page.reached_by_user = page.reached_by_user || source.reached_by_user;
    page.takes_input = page.takes_input || source.takes_input;
    for (const auto& [what, encounters] : source.obstacles)
      note_obstacle(indices[theirs], what, encounters);
    for (const std::size_t link : source.links) {
      if (indices.at(link) != indices[theirs]) page.links.insert(indices[link]);
    }
    if (source.depth > page.depth || (source.depth == page.depth && source.thumbnail.png.empty()))
      continue;
    page.depth = source.depth;
    page.parent = source.parent ? std::optional(indices.at(*source.parent)) : std::nullopt;
    page.prefix = source.prefix;
    page.thumbnail = source.thumbnail;
  }
}

std::size_t ScreenMapper::visit(const Screen& screen, const ScreenState& state, const Trace& trace,
                                std::optional<std::size_t> from) {
  const std::optional<std::size_t> known = page_with(state.hashes.layout);
  const std::size_t index = known ? *known : place(page_of(screen, state));
  if (from == index) return index;

  MapPage& page = pages_[index];
  ++page.visits;
  if (from) pages_[*from].links.insert(index);
  if (trace.length() < page.depth) {
    page.depth = trace.length();
    page.parent = from;
    page.prefix =
        trace.sequence.with(with_short_approach(trace, 0, trace.length(), 1, &StateHashes::detail));
    page.thumbnail = {screen.activity, texts_on(screen)};
  }
  return index;
}

void ScreenMapper::note_user(std::size_t page, const Screen& screen, const ScreenState& state) {
  MapPage& visited = pages_.at(page);
  visited.reached_by_user = true;
  visited.takes_input = visited.takes_input || state.has_widgets;
  for (const Window& window : screen.windows) {
    if (!window.touchable) continue;
    for (const Node& node : window.nodes) {
      visited.takes_input = visited.takes_input || node.has(Node::handles_touch);
      if (const std::string_view what = obstacle_in(node, screen); !what.empty())
        note_obstacle(page, std::string(what), {.count = 1});
    }
  }
}

void ScreenMapper::note_obstacle(std::size_t page, const std::string& what, Encounters encounters) {
  auto& obstacles = pages_.at(page).obstacles;
  if (obstacles.size() >= max_obstacles && !obstacles.contains(what)) return;
  obstacles[what].count += encounters.count;
  obstacles[what].fatal += encounters.fatal;
}

std::optional<std::size_t> ScreenMapper::page_with(Fingerprint layout) const {
  const auto found = by_layout_.find(layout);
  return found == by_layout_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace capuchin
