#pragma once

#include <string>

#include "model/sequence.h"

namespace capuchin {

// These return false, and change nothing, if the text is not of their kind.

// "600x960", in dp from 240 to 2048.
bool set_size(const std::string& text, DeviceSettings& phone);

// "de-DE"
bool set_locale(const std::string& text, DeviceSettings& phone);

}  // namespace capuchin
