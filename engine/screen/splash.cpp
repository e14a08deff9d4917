#include "screen/splash.h"

#include <set>

namespace capuchin {

bool may_be_splash(const Screen& screen, const ScreenState& state) {
  constexpr std::size_t max_widgets = 2;
  if (!state.has_widgets) return true;
  std::set<const Node*> widgets;
  for (const Action& action : state.actions) {
    if (!action.node) continue;
    const Node& node = action.node->in(screen);
    const bool is_large =
        2 * node.bounds.width() > screen.width && 2 * node.bounds.height() > screen.height;
    if (node.is_list() || node.has(Node::editable | Node::checkable) ||
        !(is_large || node.class_name.ends_with("TextView")))
      return false;
    widgets.insert(&node);
  }
  return widgets.size() <= max_widgets;
}

}  // namespace capuchin
