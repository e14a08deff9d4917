#include "device/layers/keep_out.h"

#include <algorithm>

#include "model/addresses.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

// A small widget takes touches this far around it, unless another does.
constexpr int slop_pixels = 48;

bool is_of_sort(const Event& event, const Screen& screen, KeptAction sort) {
  using enum EventKind;
  const auto presses = [&](int key) { return event.kind == EventKind::key && event.key == key; };
  if (event.kind == call) return true;  // it may do any of them
  const bool turns = event.change.landscape.has_value();
  switch (sort) {
    case KeptAction::back:
      return presses(keycode::back) && screen.owner == ScreenOwner::app;
    case KeptAction::leave:
      return presses(keycode::home) || event.kind == kill || event.kind == restart ||
             event.kind == pause;
    case KeptAction::rotate:
      return turns || event.kind == relaunch;
    case KeptAction::settings:
      return event.kind == configure && event.change != SettingsChange{event.change.landscape};
    case KeptAction::intents:
      break;
  }
  return event.kind == intent;
}

// Other keys may move the focus to a view, or press the one that has it.
bool is_harmless_key(int key) {
  using namespace keycode;
  return key == back || key == home || key == menu || key == volume_up || key == volume_down;
}

bool hits(Point point, NodeRef view, NodeRef holder, const Screen& screen) {
  if (reaches(screen, view, point, Touch::drag) || reaches(screen, holder, point, Touch::press))
    return true;
  const Rect& bounds = holder.in(screen).bounds;
  const Rect around{bounds.left - slop_pixels, bounds.top - slop_pixels, bounds.right + slop_pixels,
                    bounds.bottom + slop_pixels};
  const std::optional<NodeRef> taker = node_at(screen, point);
  const bool is_taken = taker && taker->in(screen).has(Node::clickable | Node::editable) &&
                        !is_descendant(screen.windows[holder.window], holder.node, taker->node);
  return around.contains(point) && !is_taken;
}

bool could_use(const Event& event, NodeRef view, const Screen& screen) {
  if (!screen.windows[view.window].touchable) return false;
  if (event.kind == EventKind::key) return !is_harmless_key(event.key);
  const NodeRef holder =
      holder_of(view, screen, Node::clickable | Node::long_clickable | Node::editable)
          .value_or(view);
  // The list takes the stroke away from its rows.
  if (event.kind == EventKind::scroll && event.target) return event.spot.node == view;
  if (event.target && (event.spot.node == holder || event.spot.node == view)) return true;
  if (event.points.empty() && (event.kind == EventKind::type || event.kind == EventKind::submit))
    return holder.in(screen).has(Node::focused);
  return std::ranges::any_of(event.points,
                             [&](Point point) { return hits(point, view, holder, screen); });
}

bool offends(const Event& event, const Screen& screen, const KeptView& rule) {
  // Nothing tells which view's work a callback does.
  if (event.kind == EventKind::call) return true;
  if (has_trait(event.kind, event_trait::acts_twice)) return true;
  if (event.kind == EventKind::notification) {
    const Notification& tapped = screen.notifications.at(event.spot.notification);
    return rule.view.matches_text(
        event.number == 0 ? tapped.title
                          : tapped.buttons.at(static_cast<std::size_t>(event.number) - 1));
  }
  return rule.screen.matches(screen) &&
         std::ranges::any_of(views_like(rule.view, screen),
                             [&](NodeRef view) { return could_use(event, view, screen); });
}

bool types_a_host(const Event& event, const Rules& rules) {
  return rules.typable_addresses && event.kind == EventKind::type &&
         !rules.typable_addresses->contains(event.text) &&
         without_real_hosts(event.text) != event.text;
}

}  // namespace

bool trespasses(const Event& event, const Screen& screen, const Rules& rules) {
  const auto is_sent_to = [&](const ScreenRule& rule) {
    return rule.screen.is_just_an_activity() && rule.screen.names_activity(event.intent.component);
  };
  return types_a_host(event, rules) ||
         std::ranges::any_of(rules.kept_actions,
                             [&](KeptAction sort) { return is_of_sort(event, screen, sort); }) ||
         std::ranges::any_of(rules.kept_screens, is_sent_to) ||
         std::ranges::any_of(rules.kept_views,
                             [&](const KeptView& rule) { return offends(event, screen, rule); });
}

}  // namespace capuchin
