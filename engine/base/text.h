#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace capuchin {

// `text` as one harmless line for a terminal. Control characters, marks that reorder text and
// bytes that are not UTF-8 become escapes such as \n, \u202e and \xff. Safe to apply twice.
std::string printable(std::string_view text);

// The start of `text`: at most `max_bytes`, and never half a character.
std::string_view text_prefix(std::string_view text, std::size_t max_bytes);

// One word of a shell command that a person may paste.
std::string shell_word(std::string_view text);

// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace capuchin
