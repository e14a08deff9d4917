#pragma once

#include <vector>

#include "model/events/event.h"
#include "model/screen.h"

// The faithful events that make Android call a callback.
namespace capuchin {

// What must come first, such as opening the menu.
std::vector<Event> lead_in_for(const Call& call);

// The ways to try on the screen that the lead-in has led to, the likeliest first. None if Android
// never passes such arguments, or if no event is known to be behind the callback.
std::vector<std::vector<Event>> counterparts_of(const Event& call, const Screen& screen);

// Whether it is known which sort of event is behind it.
bool has_counterparts(const Event& call);

}  // namespace capuchin
