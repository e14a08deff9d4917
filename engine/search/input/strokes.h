#pragma once

#include "base/random.h"
#include "screen/screen_state.h"

// The events for the actions in which it matters where the fingers go.
namespace capuchin::strokes {

// An event that is aimed at the action's node, and has no points yet.
Event on_node(EventKind kind, const Action& action, const Screen& screen);

Event free_touch(const Action& action, const Screen& screen, Random& random);
Event gesture(const Action& action, const Screen& screen, Random& random);
Event move_row(const Action& action, const Screen& screen, Random& random);
Event tap_two(const Action& action, const Screen& screen);
Event fling(const Action& action, const Screen& screen);
Event edge_swipe(const Action& action, const Screen& screen);
Event pull_down(const Action& action, const Screen& screen);
Event slide(const Screen& screen, Random& random);
Event move_slider(const Action& action, const Screen& screen, double value);

}  // namespace capuchin::strokes
