#include "explore/screen_state.h"

#include <array>
#include <set>
#include <unordered_map>

#include "model/selector.h"
#include "model/touch.h"

namespace capuchin {
namespace {

constexpr std::array<std::pair<Node::Flag, Direction>, 4> scroll_flags{{
    {Node::scrolls_up, Direction::up},
    {Node::scrolls_down, Direction::down},
    {Node::scrolls_left, Direction::left},
    {Node::scrolls_right, Direction::right},
}};

// The title tells one dialog's "OK" from another's.
std::string_view title_of(const Window& window) {
  return window.kind == WindowKind::dialog && !window.nodes.empty() ? label_of(window, 0) : "";
}

Fingerprint ancestry(const Window& window, std::size_t index) {
  Fingerprint path = 0;
  for (int at = static_cast<int>(index); at >= 0;) {
    const Node& node = window.nodes[static_cast<std::size_t>(at)];
    path = fingerprint(path, node.class_name, node.id);
    at = node.parent;
  }
  return path;
}

class StateBuilder {
 public:
  explicit StateBuilder(const Screen& screen) : screen_(screen) {}

  ScreenState build() && {
    if (screen_.owner == ScreenOwner::app) {
      for (std::size_t window = 0; window < screen_.windows.size(); ++window) {
        if (screen_.windows[window].touchable) add_window(window);
      }
      add_system_actions();
    } else if (screen_.owner == ScreenOwner::other_app) {
      add_global(ActionKind::accept, 0.2, 0);
      add_global(ActionKind::back, 0.05, 0);
    } else {
      add_global(ActionKind::launch, 0, 0);
    }
    // Each pattern of ticks would be too many states, but none and all are worth telling apart.
    Fingerprint state =
        fingerprint(screen_.owner, screen_.activity, filled_fields_, any_ticked_, any_unticked_);
    for (const Action& action : state_.actions) state = mixed(state, action.key);
    state_.place = {state, layout(), content_of(screen_)};
    return std::move(state_);
  }

 private:
  Fingerprint layout() const {
    Fingerprint result = fingerprint(screen_.owner, screen_.activity);
    for (const Fingerprint family : families_) result = mixed(result, family);
    return result;
  }

  void add_window(std::size_t index) {
    const Window& window = screen_.windows[index];
    title_ = title_of(window);
    front_ = window.kind;
    for (std::size_t node = 0; node < window.nodes.size(); ++node) {
      if (window.nodes[node].class_name.ends_with("ProgressBar")) busy_ = true;
      if (window.nodes[node].has(Node::enabled)) add_node({index, node});
    }
    // An activity may take touches itself, and no flag shows that.
    if (!state_.has_widgets && !window.nodes.empty()) add(ActionKind::touch, {index, 0}, 0.3);
  }

  void add_node(NodeRef ref) {
    const Node& node = ref.in(screen_);
    if (node.has(Node::checkable)) (node.has(Node::checked) ? any_ticked_ : any_unticked_) = true;
    constexpr std::uint32_t pressed =
        Node::clickable | Node::long_clickable | Node::editable | Node::handles_touch;
    if (node.has(pressed) && reachable_point(screen_, ref, Touch::press)) add_presses(ref);
    for (const auto& [flag, direction] : scroll_flags) {
      if (!node.has(flag) || !reachable_point(screen_, ref, Touch::drag)) continue;
      const bool onward = direction == Direction::down || direction == Direction::right;
      add(ActionKind::scroll, ref, onward ? 0.8 : 0.25, direction);
      state_.has_widgets = true;
    }
    if (node.class_name.ends_with("DrawerLayout")) add(ActionKind::edge_swipe, ref, 0.6);
  }

  void add_presses(NodeRef ref) {
    const Node& node = ref.in(screen_);
    if (node.has(Node::editable)) {
      // Typing begins with a tap, and a long press would only select text.
      add(ActionKind::type, ref, 0.8);
      filled_fields_ = mixed(filled_fields_, node.text.empty());
      if (node.has(Node::focused) && !node.text.empty()) can_submit_ = true;
    } else {
      if (node.has(Node::clickable)) add(ActionKind::tap, ref, 1);
      if (node.has(Node::long_clickable)) add(ActionKind::long_press, ref, 0.45);
      if (node.has(Node::handles_touch)) add(ActionKind::touch, ref, 0.5);
    }
    if (node.has(Node::clickable | Node::long_clickable | Node::editable))
      state_.has_widgets = true;
  }

  void add_system_actions() {
    const Fingerprint context = fingerprint(layout(), title_);
    if (can_submit_) add_global(ActionKind::enter, 0.4, context);
    if (front_ == WindowKind::activity) add_global(ActionKind::menu, 0.7, context);
    add_global(ActionKind::back, 0.3, context);
    add_global(ActionKind::wait, !state_.has_widgets || busy_ ? 1 : 0.05, context);
    add_global(ActionKind::rotate, 0.15, context);
    add_global(ActionKind::leave, 0.06, context);
    add_global(ActionKind::kill, 0.1, context);
  }

  void add(ActionKind kind, NodeRef ref, double promise, Direction direction = Direction::down) {
    const Window& window = screen_.windows[ref.window];
    const Fingerprint family =
        fingerprint(screen_.activity, window.kind, kind, direction, ancestry(window, ref.node));
    // A scroll is labelled by what it shows first, so each further page is something new.
    const bool labelled = kind != ActionKind::touch && kind != ActionKind::edge_swipe;
    const Fingerprint named =
        fingerprint(family, title_, labelled ? label_of(window, ref.node) : "");
    families_.insert(family);
    state_.actions.push_back(
        {kind, ref, direction, promise, family, mixed(named, twins_[named]++)});
  }

  void add_global(ActionKind kind, double promise, Fingerprint context) {
    const Fingerprint family = fingerprint(screen_.owner, screen_.activity, front_, kind);
    state_.actions.push_back(
        {.kind = kind, .promise = promise, .family = family, .key = mixed(family, context)});
  }

  const Screen& screen_;
  ScreenState state_;
  std::set<Fingerprint> families_;
  std::unordered_map<Fingerprint, int> twins_;
  Fingerprint filled_fields_ = 0;
  std::string_view title_;
  WindowKind front_ = WindowKind::activity;
  bool any_ticked_ = false;
  bool any_unticked_ = false;
  bool busy_ = false;
  bool can_submit_ = false;
};

}  // namespace

ScreenState state_of(const Screen& screen) { return StateBuilder(screen).build(); }

}  // namespace capuchin
