#include "device/adb/phone_screen.h"

#include <algorithm>
#include <ranges>

namespace capuchin {
namespace {

void tidy_node(Window& window, std::size_t index) {
  constexpr std::uint32_t presses = Node::clickable | Node::long_clickable;
  Node& node = window.nodes[index];
  if (const std::size_t mark = node.id.find(":id/"); mark != std::string::npos)
    node.id.erase(0, mark + 4);
  // These tell only of forward and back.
  if (node.class_name.ends_with("ViewPager") || node.class_name.ends_with("HorizontalScrollView")) {
    const std::uint32_t upright = node.flags & (Node::scrolls_up | Node::scrolls_down);
    node.flags = (node.flags & ~upright) | (upright * (Node::scrolls_left / Node::scrolls_up));
  }
  if (node.class_name.ends_with("SeekBar") || node.class_name.ends_with("RatingBar"))
    node.flags |= Node::handles_touch;
  // A list's own clicks are those of its rows.
  if (node.class_name.ends_with("ListView") || node.class_name.ends_with("GridView")) {
    for (Node& row : window.nodes) {
      if (row.parent == static_cast<int>(index))
        row.flags |= Node::clickable | (node.flags & presses);
    }
    node.flags &= ~presses;
  }
}

// Accessibility calls them all the application's.
WindowKind kind_of(const Window& window, const Screen& screen) {
  const auto area = [](int width, int height) { return static_cast<double>(width) * height; };
  const bool is_lowest = &window == &screen.windows.front();
  if (is_lowest && area(window.bounds.width(), window.bounds.height()) >
                       0.85 * area(screen.width, screen.height))
    return WindowKind::activity;
  const bool has_decor =
      window.nodes.front().class_name.ends_with("FrameLayout") &&
      std::ranges::any_of(window.nodes, [](const Node& node) {
        return node.id == "android:id/content" && node.class_name.ends_with("FrameLayout");
      });
  return has_decor ? WindowKind::dialog : WindowKind::popup;
}

}  // namespace

Screen tidied(Screen raw, const std::string& package, const std::string& launcher) {
  const std::size_t slash = std::min(raw.activity.find('/'), raw.activity.size());
  const std::string front = raw.activity.substr(0, slash);
  raw.activity.erase(0, slash + 1);
  if (raw.activity.starts_with('.')) raw.activity.insert(0, front);
  raw.owner = front == package                     ? ScreenOwner::app
              : front == launcher || front.empty() ? ScreenOwner::home
                                                   : ScreenOwner::other_app;
  if (raw.owner == ScreenOwner::home) raw.activity.clear();
  std::erase_if(raw.windows, [&](const Window& window) {
    return raw.owner != ScreenOwner::app || window.nodes.empty();
  });
  for (Window& window : raw.windows) {
    window.bounds = window.nodes.front().bounds;
    window.kind = kind_of(window, raw);
    for (std::size_t index = 0; index < window.nodes.size(); ++index) tidy_node(window, index);
  }
  // One that leaves the focus to the window below it is not modal.
  for (Window& window : std::views::reverse(raw.windows)) {
    window.touchable = true;
    if (window.focused) break;
  }
  return raw;
}

std::optional<Point> allow_button_on(const Screen& raw) {
  for (const Window& window : raw.windows) {
    for (const Node& node : window.nodes) {
      const bool is_androids = node.id.starts_with("com.android.permissioncontroller:") ||
                               node.id.starts_with("com.android.packageinstaller:");
      if (is_androids && node.id.find(":id/permission_allow") != std::string::npos)
        return node.bounds.at_percent(50, 50);
    }
  }
  return std::nullopt;
}

}  // namespace capuchin
