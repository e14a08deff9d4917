#include "oracles/views/layout.h"

#include <algorithm>
#include <utility>

#include "oracles/views/choices.h"
#include "screen/rows.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

// Comparing two trees takes time by the product of their sizes, and more.
constexpr std::size_t max_views = 400;

bool is_snackbar(const Window& window, std::size_t index) {
  const Node& node = window.nodes[index];
  if (node.class_name.ends_with("SnackbarLayout")) return true;
  // R8 renames the class, and leaves the id.
  const std::span<const Node> nodes = subtree_of(window, index);
  return index > 0 && nodes.size() > 2 && nodes.size() <= 4 && nodes[2].id == "snackbar_text";
}

class LayoutBuilder {
 public:
  LayoutBuilder(const Window& window, Fingerprint page, const VolatileViews& volatile_views)
      : window_(window), volatile_views_(volatile_views), layout_{page} {}

  Layout build() && {
    if (window_.nodes.size() <= max_views) add(0, 0, false, {});
    return std::move(layout_);
  }

 private:
  // Returns the node after its subtree.
  std::size_t add(std::size_t index, Fingerprint above, bool scrolls, std::string_view row) {
    const Node& node = window_.nodes[index];
    if (is_snackbar(window_, index)) return index + subtree_of(window_, index).size();
    if (row_of(window_, index) == index) row = row_name(window_, index);
    const std::string& kind = node.class_name;
    View view{.role = fingerprint(above, kind, node.id),
              .name = node.id.empty() ? kind.substr(kind.rfind('.') + 1) : node.id,
              .row = std::string(row),
              .bounds = node.bounds,
              .scrolls = scrolls,
              .is_editable = node.has(Node::editable),
              .leftmost = layout_.views.size()};
    std::size_t next = index + 1;
    // A pager shows all of one page or none.
    const bool hides = scrolls || (node.scrolls() && !kind.ends_with("Pager"));
    while (next < window_.nodes.size() && std::cmp_equal(window_.nodes[next].parent, index))
      next = add(next, view.role, hides, row);
    if (!node.ignored && !is_in_a_picker(window_, index) && !volatile_views_.contains(view.role)) {
      view.text = node.text.empty() && !node.has(Node::editable) ? node.description : node.text;
      view.state = node.flags & (Node::checked | Node::enabled);
      view.is_shown = !view.text.empty() || (next == index + 1 && !node.is_list());
    }
    layout_.views.push_back(std::move(view));
    return next;
  }

  const Window& window_;
  const VolatileViews& volatile_views_;
  Layout layout_;
};

}  // namespace

std::optional<std::size_t> front_window(const Screen& screen) {
  if (screen.owner != ScreenOwner::app) return std::nullopt;
  for (std::size_t level = screen.windows.size(); level-- > 0;) {
    const Window& window = screen.windows[level];
    if (window.touchable && window.kind != WindowKind::overlay && !window.nodes.empty())
      return level;
  }
  return std::nullopt;
}

std::vector<std::string> messages_on(const Screen& screen) {
  std::vector<std::string> messages = screen.toasts;
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) {
      if (node.id == "snackbar_text") messages.push_back(node.text);
    }
  }
  return messages;
}

Layout layout_of(const Screen& screen, const VolatileViews& volatile_views) {
  const std::optional<std::size_t> front = front_window(screen);
  if (!front) return {fingerprint(screen.owner)};
  const Window& window = screen.windows[*front];
  return LayoutBuilder(window, fingerprint(screen.activity, window.kind), volatile_views).build();
}

std::set<Fingerprint> frame_of(const Layout& layout) {
  std::set<Fingerprint> roles;
  for (const View& view : layout.views) {
    if (view.row.empty()) roles.insert(view.role);
  }
  return roles;
}

bool is_similar(const Layout& first, const Layout& second) {
  if (first.page != second.page) return false;
  const std::set<Fingerprint> one = frame_of(first);
  const std::set<Fingerprint> other = frame_of(second);
  const auto shared =
      std::ranges::count_if(one, [&](Fingerprint role) { return other.contains(role); });
  return 3 * shared >= 2 * std::max(std::ssize(one), std::ssize(other));
}

}  // namespace capuchin
