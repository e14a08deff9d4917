#include "model/screen.h"

namespace capuchin {
namespace {

Fingerprint outline_of(const Rect& bounds) {
  return fingerprint(bounds.left, bounds.top, bounds.right, bounds.bottom);
}

}  // namespace

bool Node::is_list() const {
  return (range && range->kind == Range::Kind::list) ||
         class_name.find("Recycler") != std::string::npos || class_name.ends_with("ListView");
}

Fingerprint ancestry(const Window& window, std::size_t node) {
  Fingerprint path = 0;
  for (int at = static_cast<int>(node); at >= 0;) {
    const Node& each = window.nodes[static_cast<std::size_t>(at)];
    path = fingerprint(path, each.class_name, each.id);
    at = each.parent;
  }
  return path;
}

Fingerprint content_of(const Screen& screen) {
  Fingerprint content = fingerprint(screen.owner, screen.activity, screen.width, screen.height);
  for (const Window& window : screen.windows) {
    content = fingerprint(content, window.kind, window.focused, outline_of(window.bounds));
    for (const Node& node : window.nodes) {
      content = fingerprint(content, node.parent, node.class_name, node.id, node.text,
                            node.description, node.hint, node.flags, outline_of(node.bounds));
    }
  }
  for (const std::string& toast : screen.toasts) content = mixed(content, toast);
  return content;
}

}  // namespace capuchin
