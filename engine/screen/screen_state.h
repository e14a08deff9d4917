#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/fingerprint.h"
#include "model/events/event.h"
#include "model/screen.h"

namespace capuchin {

enum class ActionKind : std::uint8_t {
  tap,
  long_press,
  type,
  scroll,
  fling,
  set_value,   // of a slider or a picker, or the position that a list shows
  touch,       // a tap or stroke somewhere in a view that handles touches itself
  gesture,     // a pinch, drag, double tap or two-finger tap there
  move_row,    // swipes it aside, or drags it
  tap_two,     // this node and the one like it before, at once
  edge_swipe,  // pulls a drawer in
  pull_down,   // to refresh
  slide,       // across the whole screen
  submit,
  menu,
  other_key,
  back,
  wait,
  launch,
  accept,
  rotate,
  pause,
  leave,  // goes Home, and comes back
  kill,   // the same, while Android ends the process
  change_settings,
  change_network,
  move_sd_card,
  broadcast,
  notification,
};

constexpr int gesture_variants = 4;

// Something that can be done on a screen.
struct Action {
  ActionKind kind = ActionKind::wait;
  std::optional<NodeRef> node;
  Direction direction = Direction::down;
  double prior = 0;        // how likely actions of its sort are to lead somewhere, up to 1
  Fingerprint family = 0;  // shared by those that differ only in their label, like a list's rows
  Fingerprint key = 0;     // the same on every screen that offers it
  int variety = 1;         // how many tries it takes to have seen what it can do
  // Of an action on a node: its place in its family on this screen. Else: which of the screen's
  // broadcasts or notifications it is for.
  std::size_t index = 0;
  int variant = 0;       // a notification's button, or which gesture it is
  bool toggles = false;  // a second try undoes the first
};

enum class ScreenKind : std::uint8_t {
  page,
  // A dialog, a menu, or a screen outside the app. It looks the same whatever lies beneath it.
  cover,
  request,  // a cover that asks for a permission
};

// Where the app is, at four levels of detail.
struct StateHashes {
  Fingerprint state = 0;    // equal states offer the same actions in the same order
  Fingerprint layout = 0;   // equal layouts offer the same families
  Fingerprint detail = 0;   // equal details have the same texts and ticks
  Fingerprint content = 0;  // equal contents look the same
  ScreenKind screen_kind = ScreenKind::page;

  bool operator==(const StateHashes&) const = default;
};

// A screen, reduced to what can be done on it.
struct ScreenState {
  StateHashes hashes;
  Fingerprint frame = 0;        // what its state depends on besides the actions
  std::vector<Action> actions;  // never empty
  bool has_widgets = false;     // it shows something to press, fill in or scroll
};

ScreenState state_of(const Screen& screen);

}  // namespace capuchin
