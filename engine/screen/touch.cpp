#include "screen/touch.h"

#include <array>

namespace capuchin {
namespace {

std::optional<std::size_t> window_at(const Screen& screen, Point point) {
  if (!Rect{0, 0, screen.width, screen.height}.contains(point)) return std::nullopt;
  for (std::size_t index = screen.windows.size(); index-- > 0;) {
    const Window& window = screen.windows[index];
    if (window.touchable && window.bounds.contains(point)) return index;
  }
  return std::nullopt;
}

// A view that only might handle touches, such as a custom layout, usually lets presses through.
bool covers(const Node& node, Point point) {
  return node.has(Node::clickable | Node::long_clickable | Node::editable) &&
         node.bounds.contains(point);
}

}  // namespace

bool takes_presses(const Node& node) {
  return node.has(Node::clickable | Node::long_clickable | Node::editable | Node::handles_touch);
}

bool is_descendant(const Window& window, std::size_t inner, std::size_t outer) {
  int ancestor = window.nodes[inner].parent;
  while (ancestor > static_cast<int>(outer)) {
    ancestor = window.nodes[static_cast<std::size_t>(ancestor)].parent;
  }
  return ancestor == static_cast<int>(outer);
}

bool reaches(const Screen& screen, NodeRef target, Point point, Touch touch) {
  if (!target.in(screen).bounds.contains(point) || window_at(screen, point) != target.window) {
    return false;
  }
  const Window& window = screen.windows[target.window];
  for (std::size_t later = target.node + 1; later < window.nodes.size(); ++later) {
    if (covers(window.nodes[later], point) &&
        (touch == Touch::press || !is_descendant(window, later, target.node))) {
      return false;
    }
  }
  return true;
}

std::optional<Point> reachable_point(const Screen& screen, NodeRef target, Touch touch) {
  constexpr std::array percents{50, 25, 75, 8, 92};
  for (const int down : percents) {
    for (const int across : percents) {
      const Point point = target.in(screen).bounds.at_percent(across, down);
      if (reaches(screen, target, point, touch)) return point;
    }
  }
  return std::nullopt;
}

std::optional<NodeRef> node_at(const Screen& screen, Point point) {
  const std::optional<std::size_t> window = window_at(screen, point);
  if (!window) return std::nullopt;
  const std::vector<Node>& nodes = screen.windows[*window].nodes;
  for (std::size_t index = nodes.size(); index-- > 0;) {
    if (takes_presses(nodes[index]) && nodes[index].bounds.contains(point)) {
      return NodeRef{*window, index};
    }
  }
  return std::nullopt;
}

std::span<const Node> subtree_of(const Window& window, std::size_t node) {
  std::size_t end = node + 1;
  while (end < window.nodes.size() && window.nodes[end].parent >= static_cast<int>(node)) ++end;
  return std::span(window.nodes).subspan(node, end - node);
}

}  // namespace capuchin
