#include "oracles/logic/groups.h"

#include <algorithm>
#include <utility>

#include "screen/rows.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

// Compose's tree has no classes of layout, so like siblings make a group too.
bool is_group(const Window& window, std::size_t holder, const Node& child) {
  const std::string& name = window.nodes[holder].class_name;
  const auto is_sibling = [&](const Node& node) {
    return std::cmp_equal(node.parent, holder) && node.class_name == child.class_name;
  };
  return name.ends_with("LinearLayout") || name.ends_with("Group") ||
         name.ends_with("GridLayout") || std::ranges::count_if(window.nodes, is_sibling) > 1;
}

std::optional<Member> used_by(const ScreenTrace& seed, std::size_t step) {
  const Event& event = seed.events[step];
  return event.target ? member_of(seed.screens[step], event.spot.node) : std::nullopt;
}

bool is_independent(const ScreenTrace& seed, std::size_t position, NodeRef node) {
  const Event& next = seed.events[position];
  if (next.target && next.spot.node == node) return false;
  const std::optional<Member> own = member_of(seed.screens[position], node);
  if (!own) return true;
  if (const std::optional<Member> coming = used_by(seed, position);
      coming && coming->group == own->group && coming->identity == own->identity)
    return false;
  for (std::size_t step = position; step-- > 0;) {
    const std::optional<Member> active = used_by(seed, step);
    if (active && active->group == own->group)
      return active->type == own->type && active->identity != own->identity;
  }
  return true;
}

}  // namespace

std::optional<Member> member_of(const Screen& screen, NodeRef node) {
  const Window& window = screen.windows[node.window];
  const std::optional<std::size_t> row = row_of(window, node.node);
  for (std::size_t child = row.value_or(node.node); window.nodes[child].parent >= 0;) {
    const Node& member = window.nodes[child];
    const auto holder = static_cast<std::size_t>(member.parent);
    if (row || is_group(window, holder, member)) {
      return Member{fingerprint(screen.activity, window.kind, ancestry(window, holder)),
                    fingerprint(member.class_name),
                    fingerprint(member.class_name, member.id, label_of(window, child))};
    }
    child = holder;
  }
  return std::nullopt;
}

bool may_begin_insertion(const Event& event, const ScreenTrace& seed, std::size_t position) {
  // An older app's menu is a key.
  if (!event.target) return event.key == keycode::menu;
  const std::optional<NodeRef> node = find(*event.target, seed.screens[position], event.kind);
  return node && is_independent(seed, position, *node);
}

}  // namespace capuchin
