#include "strategies/independence/transitions.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "oracles/logic/groups.h"
#include "oracles/views/choices.h"
#include "screen/rows.h"

namespace capuchin {
namespace {

// More of one list's rows are redundant. Buttons without ids cannot be told from rows.
constexpr std::ptrdiff_t max_alike = 3;
constexpr std::ptrdiff_t max_alike_without_id = 12;

bool is_users_move(const Event& event) {
  using enum EventKind;
  if (event.approximate) return false;
  if (event.kind == key) return event.key == keycode::back || event.key == keycode::menu;
  return event.kind == accept || (event.target && (event.kind == tap || event.kind == long_press ||
                                                   event.kind == type || event.kind == scroll));
}

}  // namespace

Fingerprint structure_of(const Screen& screen) {
  std::set<Fingerprint> types;
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) {
      const bool tells = window.kind == WindowKind::popup ||
                         (window.kind == WindowKind::dialog && node.class_name.ends_with("Button"));
      if (window.touchable)
        types.insert(
            fingerprint(node.class_name, node.id, node.description, tells ? node.text : ""));
    }
  }
  Fingerprint structure = fingerprint(screen.owner, screen.activity);
  for (const Fingerprint type : types) structure = mixed(structure, type);
  return structure;
}

Fingerprint move_of(const Event& event) {
  if (!event.target) return fingerprint(event.kind, event.key);
  const Selector& target = *event.target;
  const bool is_data =
      has_digit(target.label) || (target.window == WindowKind::activity &&
                                  (!target.id.empty() || target.class_name.ends_with("Layout")));
  return fingerprint(event.kind, target.id, is_data ? target.class_name : target.label);
}

Fingerprint move_on(const Screen& screen, const Event& event) {
  const NodeRef node = event.spot.node;
  return fingerprint(move_of(event),
                     event.target && row_of(screen.windows[node.window], node.node));
}

bool is_same_move(const Event& first, const Event& second) {
  if (first.kind != second.kind || first.key != second.key) return false;
  return !first.target || !second.target ||
         (first.target->class_name == second.target->class_name &&
          first.target->id == second.target->id);
}

void Transitions::add(const Screen& from, const Event& event, const Screen& to) {
  if (!is_users_move(event) || to.owner == ScreenOwner::home) return;
  const std::optional<Member> member =
      event.target ? member_of(from, event.spot.node) : std::nullopt;
  Edge edge{event,
            structure_of(to),
            member ? member->group : 0,
            move_on(from, event),
            content_of(from) == content_of(to),
            is_a_choice(event, from)};
  edge.event.settle_millis.reset();
  const auto is_alike = [&](const auto& other) {
    return other->to == edge.to && is_same_move(other->event, event);
  };
  const auto is_the_same = [&](const auto& other) {
    return is_alike(other) && (!event.target || other->event.target->label == event.target->label);
  };
  const std::scoped_lock lock(mutex_);
  Edges& edges = edges_[structure_of(from)];
  const bool has_id = event.target && !event.target->id.empty();
  if (std::ranges::none_of(edges, is_the_same) &&
      std::ranges::count_if(edges, is_alike) < (has_id ? max_alike : max_alike_without_id))
    edges.push_back(std::make_shared<const Edge>(std::move(edge)));
}

Transitions::Edges Transitions::edges_from(Fingerprint structure) {
  const std::scoped_lock lock(mutex_);
  return edges_[structure];
}

}  // namespace capuchin
