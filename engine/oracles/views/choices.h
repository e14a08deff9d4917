#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/events/event.h"

namespace capuchin {

constexpr std::string_view empty_field = "empty";  // its value

// What a user can enter or choose in one view.
struct Choice {
  NodeRef node;
  std::string name;
  std::string value;
  std::optional<Range> slider;
};

// "1.00" is the same as "1", and a slider is where it was if `second` is `first` rounded.
bool is_same_value(const Choice& first, const Choice& second);

// By a key that names the same view on other screens. Passwords are left out, as apps drop them on
// purpose.
std::map<Fingerprint, Choice> choices_on(const Screen& screen);

bool is_spinner(const Node& node);

// A picker's parts show its value and the neighbouring ones.
bool is_in_a_picker(const Window& window, std::size_t index);

// In quotes, and cut short if it is long.
std::string quoted_text(std::string_view text);

// Whether the event, aimed at that screen, ticks, slides or edits what may be a setting.
bool is_a_choice(const Event& event, const Screen& screen);

}  // namespace capuchin
