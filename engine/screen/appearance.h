#pragma once

#include <string>
#include <string_view>

#include "model/screen.h"

namespace capuchin {

// "switch" of "androidx.appcompat.widget.SwitchCompat". Empty if the name tells a person nothing.
std::string_view role_of_class(std::string_view class_name);

// How a person would point out a node without its own words: "the switch beside \"Wi-Fi\"", or
// "the button at the top right".
std::string appearance_of(const Screen& screen, NodeRef ref);

}  // namespace capuchin
