#pragma once

#include <string>

#include "model/events/sequence.h"

namespace capuchin {

// The usual phone, before the user has changed anything or the app has given it a level.
inline DeviceSettings undescribed_phone() { return {.api_level = unnamed_api_level}; }

// These return false, and change nothing, if the text is not of their kind.

// "600x960", in dp from 240 to 2048.
bool set_size(const std::string& text, DeviceSettings& phone);

// "api36", for a level that the embedded device runs.
bool set_api_level(const std::string& text, DeviceSettings& phone);

// "de-DE"
bool set_locale(const std::string& text, DeviceSettings& phone);

}  // namespace capuchin
