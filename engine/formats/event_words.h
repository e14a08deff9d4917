#pragma once

#include <string>

#include "model/code/callback_map.h"
#include "model/events/event.h"

// The results hold the app's text as it is. Pass them through printable() for a terminal.
namespace capuchin {

// Tap "Save" in the dialog
std::string plain_words(const Event& event);

// android.intent.action.VIEW to org.example.Edit with id = 4
std::string plain_words(const Intent& intent);

// #1 = "4", #2.getAction() = "1"
std::string plain_words(const PathInput& input);

}  // namespace capuchin
