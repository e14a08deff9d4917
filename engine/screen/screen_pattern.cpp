#include "screen/screen_pattern.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "model/code/app_code.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

bool has_text(const Pattern& pattern, const Node& node) {
  return pattern.matches(node.text) || pattern.matches(node.hint) ||
         pattern.matches(node.description);
}

std::ptrdiff_t position_of(const Window& window, std::size_t node) {
  return std::ranges::count(std::span(window.nodes).first(node), window.nodes[node].parent,
                            &Node::parent);
}

}  // namespace

bool ViewPattern::matches(const Window& window, std::size_t node) const {
  const Node& view = window.nodes[node];
  return (!name || name.matches(view.id) || has_text(name, view)) && (!id || id.matches(view.id)) &&
         (!text || has_text(text, view)) &&
         (!class_name || class_name.matches(view.class_name) ||
          class_name.matches(simple_name(view.class_name))) &&
         (!position || position == position_of(window, node)) &&
         (!parent ||
          (view.parent >= 0 && parent->matches(window, static_cast<std::size_t>(view.parent))));
}

bool ViewPattern::matches_text(std::string_view shown) const {
  return !id && !class_name && (name.matches(shown) || text.matches(shown));
}

const std::string& ViewPattern::source() const {
  return (name ? name : text ? text : id ? id : class_name).source();
}

std::string ViewPattern::words() const {
  std::vector<std::string> parts;
  if (class_name) parts.push_back("the " + class_name.source());
  if (name || text) parts.push_back(fmt::format("\"{}\"", source()));
  if (id) parts.push_back("#" + id.source());
  if (position) parts.push_back(fmt::format("at position {}", *position));
  if (parent) parts.push_back("in " + parent->words());
  if (index > 0) parts.push_back(fmt::format("(number {})", index + 1));
  return fmt::format("{}", fmt::join(parts, " "));
}

bool ScreenPattern::names_activity(std::string_view class_name) const {
  const std::string& given = activity.source();
  return activity.matches(class_name) || activity.matches(simple_name(class_name)) ||
         (given.starts_with('.') && class_name.ends_with(given));
}

bool ScreenPattern::matches(const Screen& screen) const {
  const auto is_shown = [&](const ViewPattern& view) { return !views_like(view, screen).empty(); };
  return screen.owner == ScreenOwner::app && (!activity || names_activity(screen.activity)) &&
         std::ranges::all_of(shows, is_shown) && std::ranges::none_of(lacks, is_shown);
}

std::string ScreenPattern::source() const {
  return shows.empty() ? activity.source() : shows.front().source();
}

std::string ScreenPattern::words() const {
  std::string text = activity ? activity.source() : "a screen";
  for (const ViewPattern& view : shows) text += " with " + view.words();
  for (const ViewPattern& view : lacks) text += " without " + view.words();
  return text;
}

std::vector<NodeRef> views_like(const ViewPattern& pattern, const Screen& screen) {
  std::vector<NodeRef> found;
  for (std::size_t window = 0; window < screen.windows.size(); ++window) {
    for (std::size_t node = 0; node < screen.windows[window].nodes.size(); ++node) {
      if (pattern.matches(screen.windows[window], node)) found.push_back({window, node});
    }
  }
  return found;
}

std::optional<NodeRef> holder_of(NodeRef node, const Screen& screen, std::uint32_t flags) {
  while (!node.in(screen).has(flags)) {
    if (node.in(screen).parent < 0) return std::nullopt;
    node.node = static_cast<std::size_t>(node.in(screen).parent);
  }
  return node;
}

std::string_view caption_of(const Window& window, std::size_t node) {
  while (node-- > 0) {
    const Node& before = window.nodes[node];
    if (before.has(Node::editable)) break;
    if (!before.text.empty()) return before.text;
  }
  return {};
}

bool names_field(const Pattern& name, const Screen& screen, NodeRef field) {
  const Window& window = screen.windows[field.window];
  return name.matches(field.in(screen).id) || name.matches(field.in(screen).description) ||
         name.matches(label_of(window, field.node)) || name.matches(caption_of(window, field.node));
}

std::vector<std::string> texts_on(const Screen& screen) {
  constexpr std::size_t longest = 80;
  std::vector<std::string> texts;
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) {
      const bool shows_text = !node.text.empty() && !node.has(Node::password);
      const std::string& text = shows_text          ? node.text
                                : node.hint.empty() ? node.description
                                                    : node.hint;
      if (window.touchable && !text.empty()) texts.emplace_back(text_prefix(text, longest));
    }
  }
  texts.insert(texts.end(), screen.toasts.begin(), screen.toasts.end());
  return texts;
}

}  // namespace capuchin
