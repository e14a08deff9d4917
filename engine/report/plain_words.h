#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"

// The results hold the app's text as it is. Pass them through printable() for a terminal.
namespace capuchin {

// Tap "Save" in the dialog
std::string plain_words(const Event& event);

// Open the app
std::string plain_words(const Entry& entry);

// How a phone differs from the usual one: "the dark theme".
std::vector<std::string> peculiarities_of(const DeviceSettings& phone);

// Crash
std::string_view title_of(FindingKind kind);

// The exception's class, and the start of its message.
std::string headline(const Symptom& symptom);

}  // namespace capuchin
