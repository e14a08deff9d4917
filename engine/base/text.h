#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace capuchin {

// `text` as one harmless line for a terminal. Control characters, marks that reorder text and
// bytes that are not UTF-8 become escapes such as \n, \u202e and \xff. Safe to apply twice.
std::string printable(std::string_view text);

// The same, but line breaks and tabs stay. The result is valid in XML.
std::string printable_lines(std::string_view text);

// The start of `text`: at most `max_bytes`, and never half a character.
std::string_view text_prefix(std::string_view text, std::size_t max_bytes);

// One word of a shell command that a person may paste.
std::string shell_word(std::string_view text);

// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

std::string replaced(std::string_view text, std::string_view part, std::string_view by);

bool is_utf8(std::string_view text);

bool has_digit(std::string_view text);

// Empty unless the whole text is one.
std::optional<double> number_in(std::string_view text);

// The letters to add, drop, change or swap to get from one to the other. Case does not count.
std::size_t edit_distance(std::string_view first, std::string_view second);

// `; did you mean "size"?` if one of the `known` words is near `word`, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace capuchin
