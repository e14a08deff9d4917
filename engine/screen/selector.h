#pragma once

#include <optional>
#include <string_view>

#include "model/events/event.h"
#include "model/screen.h"

namespace capuchin {

constexpr std::size_t max_label_bytes = 80;

// What a person would call the node: its text or description, else the first text inside it. For
// a text field it is the hint, since the content changes.
std::string_view label_of(const Window& window, std::size_t node);

// The selector by which an event of that kind names the node.
Selector selector_of(const Screen& screen, NodeRef target, EventKind kind);

// A selector without a class means any widget that takes presses, and needs no id.
std::optional<NodeRef> find(const Selector& selector, const Screen& screen, EventKind kind);

// Names the widget under a tap that has only a point, so that the step says what it hit.
Event with_target(Event event, const Screen& screen);

// The event as it must be given on this screen, with its target found and its points moved there.
// Empty if no finger could do it now.
std::optional<Event> aim(Event event, const Screen& screen);

// An event that was aimed on this screen, made to follow its row if others come before that.
Event with_row(Event event, const Screen& screen);

}  // namespace capuchin
