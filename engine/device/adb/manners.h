#pragma once

#include <string>

#include "model/events/event.h"

namespace capuchin {

// Whether the event, aimed at the screen, stays inside the app on someone's phone: it touches none
// of the system's bars, presses no key such as Power or Call, and changes only settings that are
// put back.
bool is_mannerly(const Event& event, const Screen& screen, int density);

// Whether only code in the app's own process can do it.
bool needs_agent(const Event& event, const std::string& package);

// Whether no phone is ever given it.
bool is_beyond_a_phone(const Event& event);

}  // namespace capuchin
