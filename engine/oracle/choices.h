#pragma once

#include <map>
#include <string>

#include "model/screen.h"

namespace capuchin {

// What a user can enter or choose in one view.
struct Choice {
  NodeRef node;
  std::string name;
  std::string value;
};

// By a key that names the same view on other screens. Passwords are left out, as apps drop them on
// purpose.
std::map<Fingerprint, Choice> choices_on(const Screen& screen);

// In quotes, and cut short if it is long.
std::string quoted_text(std::string_view text);

}  // namespace capuchin
