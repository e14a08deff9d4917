#pragma once

#include <string_view>

namespace capuchin::ownership {

// Whether a class or a package lies under the name of a widespread library.
bool is_known_library(std::string_view name);

// "com.example" of "com.example.notes.ui", and "io.github.ada" of "io.github.ada.notes". Empty if
// that name is shared by many authors or libraries, as "com.google" is.
std::string_view organisation_of(std::string_view package);

}  // namespace capuchin::ownership
