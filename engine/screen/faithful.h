#pragma once

#include <optional>

#include "model/events/event.h"

// An approximate event calls the app's handler, and may do what no user could. Its faithful form
// is the touches and keys by which a user would try the same.
namespace capuchin {

Event made_faithful(Event event);

// What to give a device for `event`, once `given` parts of it have led to that screen. Empty when
// it is done, or cannot be. Most events are their own single part.
std::optional<Event> next_part(const Event& event, const Screen& screen, int given);

}  // namespace capuchin
