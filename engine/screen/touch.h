#pragma once

#include <optional>
#include <span>

#include "model/screen.h"

namespace capuchin {

// How a finger means to use a node. A node that scrolls takes a drag away from its children,
// while they keep a press for themselves.
enum class Touch : std::uint8_t { press, drag };

// A disabled view swallows touches just as an enabled one does.
bool takes_presses(const Node& node);

// Whether a finger that lands on `point` gets to the node.
bool reaches(const Screen& screen, NodeRef target, Point point, Touch touch);

// Such a point, near the node's middle if possible.
std::optional<Point> reachable_point(const Screen& screen, NodeRef target, Touch touch);

// The node that takes a press on `point`.
std::optional<NodeRef> node_at(const Screen& screen, Point point);

// Whether `inner` lies below `outer` in the window's tree.
bool is_descendant(const Window& window, std::size_t inner, std::size_t outer);

// The node, and all that lie inside it.
std::span<const Node> subtree_of(const Window& window, std::size_t node);

}  // namespace capuchin
