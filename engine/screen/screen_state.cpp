#include "screen/screen_state.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "screen/selector.h"
#include "screen/touch.h"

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

int variety_of(ActionKind kind) {
  using enum ActionKind;
  if (kind == type || kind == touch || kind == slide) return 4;
  const bool has_choices = kind == set_value || kind == move_row || kind == other_key ||
                           kind == change_settings || kind == change_network;
  return has_choices ? 3 : 1;
}

class StateBuilder {
 public:
  explicit StateBuilder(const Screen& screen) : screen_(screen) {}

  ScreenState build() && {
    if (screen_.owner == ScreenOwner::app) {
      for (std::size_t window = 0; window < screen_.windows.size(); ++window) {
        if (screen_.windows[window].touchable) add_window(window);
      }
      add_keys_and_strokes();
      add_system_actions();
    } else if (screen_.owner == ScreenOwner::other_app) {
      add_global(ActionKind::accept, 0.2, 0);
      add_global(ActionKind::back, 0.05, 0);
    } else {
      add_global(ActionKind::launch, 0, 0);
    }
    // Each pattern of ticks would be too many states, but none and all are worth telling apart.
    state_.frame =
        fingerprint(screen_.owner, screen_.activity, filled_fields_, any_ticked_, any_unticked_);
    Fingerprint state = state_.frame;
    for (const Action& action : state_.actions) state = mixed(state, action.key);
    state_.hashes = {state, layout(), detail_, content_of(screen_), screen_kind()};
    return std::move(state_);
  }

 private:
  ScreenKind screen_kind() const {
    if (screen_.owner == ScreenOwner::app)
      return front_ == WindowKind::activity ? ScreenKind::page : ScreenKind::cover;
    // A real phone names the activity, and the runtime its action.
    constexpr auto requests =
        std::to_array<std::string_view>({"REQUEST_PERMISSIONS", "GrantPermissionsActivity",
                                         "android.settings.", "REQUEST_ROLE", "ADD_DEVICE_ADMIN"});
    const bool is_request = std::ranges::any_of(requests, [&](std::string_view name) {
      return screen_.activity.find(name) != std::string::npos;
    });
    return is_request ? ScreenKind::request : ScreenKind::cover;
  }

  Fingerprint layout() const {
    Fingerprint result = fingerprint(screen_.owner, screen_.activity);
    for (const auto& [family, members] : families_) result = mixed(result, family);
    return result;
  }

  void add_window(std::size_t index) {
    const Window& window = screen_.windows[index];
    title_ = title_of(window);
    front_ = window.kind;
    for (std::size_t node = 0; node < window.nodes.size(); ++node) {
      const Node& each = window.nodes[node];
      if (each.class_name.ends_with("ProgressBar")) busy_ = true;
      if (!each.has(Node::editable))
        detail_ = fingerprint(detail_, each.text, each.has(Node::checked | Node::selected));
      if (each.has(Node::enabled)) add_node({index, node});
    }
    // An activity may take touches itself, and no flag shows that.
    if (!state_.has_widgets && !window.nodes.empty()) add_touches({index, 0}, 0.3);
  }

  void add_node(NodeRef ref) {
    const Node& node = ref.in(screen_);
    if (node.has(Node::checkable)) (node.has(Node::checked) ? any_ticked_ : any_unticked_) = true;
    if (takes_presses(node) && reachable_point(screen_, ref, Touch::press)) add_presses(ref);
    add_scrolls(ref);
    if (node.class_name.ends_with("DrawerLayout")) {
      add(ActionKind::edge_swipe, ref, 0.6, Direction::left);
      add(ActionKind::edge_swipe, ref, 0.15, Direction::right);
    }
    if (node.class_name.ends_with("RefreshLayout")) add(ActionKind::pull_down, ref, 0.5);
  }

  void add_scrolls(NodeRef ref) {
    const Node& node = ref.in(screen_);
    for (const auto& [flag, direction] : scroll_flags) {
      if (!node.has(flag) || !reachable_point(screen_, ref, Touch::drag)) continue;
      const bool onward = direction == Direction::down || direction == Direction::right;
      add(ActionKind::scroll, ref, onward ? 0.8 : 0.25, direction);
      if (onward) add(ActionKind::fling, ref, 0.12, direction);
      if (onward && node.range && node.is_list()) add(ActionKind::set_value, ref, 0.15);
      state_.has_widgets = true;
    }
  }

  void add_touches(NodeRef ref, double prior) {
    add(ActionKind::touch, ref, prior);
    for (int variant = 0; variant < gesture_variants; ++variant) {
      add(ActionKind::gesture, ref, prior / 4);
      state_.actions.back().variant = variant;
    }
  }

  void add_tap(NodeRef ref) {
    add(ActionKind::tap, ref, 1);
    state_.actions.back().toggles = ref.in(screen_).has(Node::checkable);
    const std::size_t place_in_family = state_.actions.back().index;
    const int parent = ref.in(screen_).parent;
    const Node* holder =
        parent < 0 ? nullptr : &NodeRef{ref.window, static_cast<std::size_t>(parent)}.in(screen_);
    const bool is_row = holder != nullptr && (holder->is_list() || holder->has(Node::scrolls_down));
    if (place_in_family == 0 && is_row) add(ActionKind::move_row, ref, 0.15);
    if (place_in_family == 1) add(ActionKind::tap_two, ref, 0.1);
  }

  void add_presses(NodeRef ref) {
    const Node& node = ref.in(screen_);
    if (node.has(Node::editable)) {
      // Typing begins with a tap, and a long press would only select text.
      add(ActionKind::type, ref, 0.8);
      filled_fields_ = mixed(filled_fields_, node.text.empty());
      if (node.has(Node::focused) && !node.text.empty()) can_submit_ = true;
    } else if (node.range && !node.is_list()) {
      add(ActionKind::set_value, ref, 0.7);
      state_.has_widgets = true;
    } else {
      if (node.has(Node::clickable)) add_tap(ref);
      if (node.has(Node::long_clickable)) add(ActionKind::long_press, ref, 0.45);
      if (node.has(Node::handles_touch)) add_touches(ref, 0.5);
    }
    if (node.has(Node::clickable | Node::long_clickable | Node::editable))
      state_.has_widgets = true;
  }

  void add_keys_and_strokes() {
    const Fingerprint context = fingerprint(layout(), title_);
    if (can_submit_) add_global(ActionKind::submit, 0.5, context);
    if (front_ == WindowKind::activity) {
      add_global(ActionKind::menu, 0.7, context);
      add_global(ActionKind::slide, 0.08, 0);
      add_global(ActionKind::other_key, 0.06, 0);
    }
    add_global(ActionKind::back, 0.3, context);
    add_global(ActionKind::wait, !state_.has_widgets || busy_ ? 1 : 0.05, context);
  }

  void add_system_actions() {
    const Fingerprint context = fingerprint(layout(), title_);
    add_global(ActionKind::rotate, 0.15, context);
    add_global(ActionKind::kill, 0.1, context);
    add_global(ActionKind::leave, 0.06, context);
    add_global(ActionKind::pause, 0.04, 0);
    add_global(ActionKind::change_settings, 0.03, 0);
    if (screen_.watches_network) add_global(ActionKind::change_network, 0.2, 0);
    if (screen_.watches_storage) add_global(ActionKind::move_sd_card, 0.1, 0);
    for (std::size_t index = 0; index < screen_.broadcasts.size(); ++index) {
      add_global(ActionKind::broadcast, 0.05, fingerprint(screen_.broadcasts[index])).index = index;
    }
    for (std::size_t index = 0; index < screen_.notifications.size(); ++index) {
      for (int button = 0; button <= std::ssize(screen_.notifications[index].buttons); ++button) {
        Action& tap = add_global(ActionKind::notification, 0.4, fingerprint(index, button));
        tap.index = index;
        tap.variant = button;
      }
    }
  }

  void add(ActionKind kind, NodeRef ref, double prior, Direction direction = Direction::down) {
    const Window& window = screen_.windows[ref.window];
    const Fingerprint family =
        fingerprint(screen_.activity, window.kind, kind, direction, ancestry(window, ref.node));
    // A scroll is labelled by what it shows first, so each further page is something new.
    const bool labelled = kind <= ActionKind::scroll;
    const Fingerprint named =
        fingerprint(family, title_, labelled ? label_of(window, ref.node) : "");
    state_.actions.push_back({kind, ref, direction, prior, family, mixed(named, twins_[named]++),
                              variety_of(kind), families_[family]++});
  }

  Action& add_global(ActionKind kind, double prior, Fingerprint context) {
    const Fingerprint family = fingerprint(screen_.owner, screen_.activity, front_, kind);
    return state_.actions.emplace_back(Action{.kind = kind,
                                              .prior = prior,
                                              .family = family,
                                              .key = mixed(family, context),
                                              .variety = variety_of(kind)});
  }

  const Screen& screen_;
  ScreenState state_;
  std::map<Fingerprint, std::size_t> families_;  // with the number of their members
  Fingerprint detail_ = 0;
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
