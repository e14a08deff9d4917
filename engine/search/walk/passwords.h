#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "execute/trace.h"

// The PINs and passwords that exploring makes up. They are so few that the steps of a trace tell
// which of them the app was given, in whichever strategy or run those were taken.
namespace capuchin {

// The likeliest first. The last PIN gets through a keypad that shows no sign of its length.
inline constexpr auto usual_pins = std::to_array<std::string_view>({"258036", "1234", "11111111"});
inline constexpr auto usual_passwords =
    std::to_array<std::string_view>({"Secret-123", "Long-Secret-4096!x", "258036"});
// For a keyboard that the app draws, whose other pages hold the capitals and the digits.
inline constexpr auto usual_words = std::to_array<std::string_view>({"monkey", "bananaforest"});

// A keypad may take a PIN as soon as it has so many digits.
constexpr std::size_t shortest_pin = 4;

// The steps in [begin, end) entered the password, maybe several times, and led to another page.
struct Passage {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view password;
};

// In their order.
std::vector<Passage> passages_in(const Trace& trace);

}  // namespace capuchin
