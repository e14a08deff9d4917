#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/fingerprint.h"
#include "model/event.h"
#include "model/screen.h"

namespace capuchin {

enum class ActionKind : std::uint8_t {
  tap,
  long_press,
  type,
  scroll,
  touch,       // a tap or stroke somewhere in a view that handles touches itself
  edge_swipe,  // pulls a drawer in
  enter,
  menu,
  back,
  wait,
  launch,
  accept,
  rotate,
  leave,  // goes Home, and comes back
  kill,   // the same, while Android ends the process
};

// Something that can be done on a screen.
struct Action {
  ActionKind kind = ActionKind::wait;
  std::optional<NodeRef> node;
  Direction direction = Direction::down;
  double promise = 0;      // how likely actions of its sort are to lead somewhere, up to 1
  Fingerprint family = 0;  // shared by those that differ only in their label, like a list's rows
  Fingerprint key = 0;     // the same on every screen that offers it
};

// Where the app is, at three levels of detail.
struct Place {
  Fingerprint state = 0;    // equal states offer the same actions in the same order
  Fingerprint layout = 0;   // equal layouts offer the same families
  Fingerprint content = 0;  // equal contents look the same

  bool operator==(const Place&) const = default;
};

// A screen, reduced to what can be done on it.
struct ScreenState {
  Place place;
  std::vector<Action> actions;  // never empty
  bool has_widgets = false;     // it shows something to press, fill in or scroll
};

ScreenState state_of(const Screen& screen);

}  // namespace capuchin
