#pragma once

#include <map>
#include <optional>
#include <vector>

#include "screen/screen_state.h"

namespace capuchin {

// A screen that wants a PIN or a password: a new one, that one again, or the one that it was given.
// Its indices count among the screen's actions.
struct LockScreen {
  Fingerprint key = 0;     // the same on each visit
  Fingerprint prompt = 0;  // of its words, which tell "Choose a PIN" from "Repeat it"
  std::vector<std::size_t> fields;
  bool has_boxes = false;            // the fields are a row that takes one character each
  std::map<char, std::size_t> keys;  // of a keypad or a keyboard that the app draws; no capitals
  bool wants_digits = false;
  bool is_certain = false;  // a keypad that names no PIN may also be a calculator's
};

std::optional<LockScreen> lock_on(const Screen& screen, const ScreenState& state);

// The actions that may hand in the password, the likeliest first.
std::vector<std::size_t> unlocking_actions(const Screen& screen, const ScreenState& state);

}  // namespace capuchin
