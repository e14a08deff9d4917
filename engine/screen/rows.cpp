#include "screen/rows.h"

#include "screen/touch.h"

namespace capuchin {
namespace {

// A button reads the same in each row, and a description names a row only if nothing else does.
std::string_view own_name(const Window& window, std::size_t row) {
  std::string_view name;
  int tallest = -1;
  for (const Node& node : subtree_of(window, row)) {
    const std::string& text = node.text.empty() ? node.description : node.text;
    const bool is_title =
        !node.text.empty() && !node.has(Node::editable) && !node.class_name.ends_with("Button");
    const int height = is_title ? node.bounds.height() : 0;
    if (text.empty() || node.ignored || height <= tallest) continue;
    name = text;
    tallest = height;
  }
  return name;
}

}  // namespace

std::optional<std::size_t> row_of(const Window& window, std::size_t node) {
  while (window.nodes[node].parent >= 0) {
    const auto parent = static_cast<std::size_t>(window.nodes[node].parent);
    if (window.nodes[parent].is_list()) return node;
    node = parent;
  }
  return std::nullopt;
}

std::string_view row_name(const Window& window, std::size_t node) {
  for (std::optional<std::size_t> row = row_of(window, node); row;
       row = row_of(window, static_cast<std::size_t>(window.nodes[*row].parent))) {
    if (const std::string_view name = own_name(window, *row); !name.empty()) return name;
  }
  return {};
}

}  // namespace capuchin
