#include "screen/appearance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/text.h"
#include "model/code/app_code.h"

namespace capuchin {
namespace {

constexpr std::size_t max_neighbour_bytes = 40;

std::string_view role_of(const Node& node) {
  if (node.has(Node::editable)) return node.has(Node::password) ? "password field" : "text field";
  if (const std::string_view role = role_of_class(node.class_name); !role.empty()) return role;
  if (node.has(Node::checkable)) return "check box";
  if (node.is_list()) return "list";
  if (node.range) return node.range->kind == Range::Kind::slider ? "slider" : "picker";
  if (node.scrolls()) return "page";
  return node.has(Node::clickable | Node::long_clickable) ? "button" : "area";
}

// The nearest text on the same line.
const Node* neighbour_of(const Window& window, const Node& node) {
  const Point middle = node.bounds.at_percent(50, 50);
  const auto distance = [&](const Node& other) {
    return std::abs(other.bounds.at_percent(50, 50).x - middle.x);
  };
  const Node* nearest = nullptr;
  for (const Node& other : window.nodes) {
    const bool is_beside =
        other.bounds.top <= middle.y && middle.y < other.bounds.bottom &&
        (other.bounds.right <= node.bounds.left || other.bounds.left >= node.bounds.right);
    if (!is_beside || other.text.empty() || other.has(Node::editable)) continue;
    if (nearest == nullptr || distance(other) < distance(*nearest)) nearest = &other;
  }
  return nearest;
}

// Empty for what covers most of the screen.
std::string_view region_of(const Rect& bounds, const Screen& screen) {
  constexpr std::array regions{" at the top left",    " at the top",    " at the top right",
                               " on the left",        " in the middle", " on the right",
                               " at the bottom left", " at the bottom", " at the bottom right"};
  if (3 * bounds.width() > 2 * screen.width && 3 * bounds.height() > 2 * screen.height) return "";
  const Point middle = bounds.at_percent(50, 50);
  const auto third = [](int place, int size) {
    return static_cast<std::size_t>(std::clamp(3 * place / std::max(size, 1), 0, 2));
  };
  return regions.at(3 * third(middle.y, screen.height) + third(middle.x, screen.width));
}

}  // namespace

std::string_view role_of_class(std::string_view class_name) {
  using Role = std::pair<std::string_view, std::string_view>;
  constexpr auto roles = std::to_array<Role>({{"Switch", "switch"},
                                              {"CheckBox", "check box"},
                                              {"RadioButton", "radio button"},
                                              {"Button", "button"},
                                              {"EditText", "text field"},
                                              {"Spinner", "drop-down list"},
                                              {"SeekBar", "slider"},
                                              {"RatingBar", "rating bar"},
                                              {"Picker", "picker"},
                                              {"ImageView", "picture"},
                                              {"ListView", "list"},
                                              {"GridView", "grid"},
                                              {"RecyclerView", "list"},
                                              {"ScrollView", "page"},
                                              {"ViewPager", "pages"},
                                              {"WebView", "web page"}});
  const std::string_view name = simple_name(class_name);
  const auto* found = std::ranges::find_if(
      roles, [&](const Role& role) { return name.find(role.first) != std::string_view::npos; });
  return found == roles.end() ? "" : found->second;
}

std::string appearance_of(const Screen& screen, NodeRef ref) {
  const Node& node = ref.in(screen);
  if (const Node* neighbour = neighbour_of(screen.windows[ref.window], node)) {
    return fmt::format("the {} beside \"{}\"", role_of(node),
                       text_prefix(neighbour->text, max_neighbour_bytes));
  }
  return fmt::format("the {}{}", role_of(node), region_of(node.bounds, screen));
}

}  // namespace capuchin
