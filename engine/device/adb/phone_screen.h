#pragma once

#include <optional>
#include <string>

#include "model/screen.h"

namespace capuchin {

// A raw screen is what accessibility tells of the package in front: its activity is
// "package/class", its ids are whole, and its windows have only nodes and focus.

// As the rest of the engine knows screens. It keeps no window of another app.
Screen tidied(Screen raw, const std::string& package, const std::string& launcher);

// The button by which Android's own dialog grants a permission.
std::optional<Point> allow_button_on(const Screen& raw);

}  // namespace capuchin
