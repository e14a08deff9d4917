#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/utf8.h"

namespace capuchin {
namespace {

bool steers_the_terminal(std::uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string without_controls(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    if (!character) {
      shown += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text.front()));
    } else if (character->code == '\n') {
      shown += "\\n";
    } else if (character->code == '\t') {
      shown += "\\t";
    } else if (steers_the_terminal(character->code)) {
      shown += fmt::format("\\u{:04x}", character->code);
    } else {
      shown += text.substr(0, character->length);
    }
    text.remove_prefix(character ? character->length : 1);
  }
  return shown;
}

// CI systems take commands from what a job prints: `##vso[`, `##teamcity[`, `##[` and their like
// anywhere in a line, `::name` at its start, and `[[ATTACHMENT|` in a test's output. The second
// mark of each becomes an escape. What is not ASCII is passed over, since some of them compare by
// a collation that ignores invisible characters, or trim Unicode's spaces.
std::string without_ci_commands(std::string line) {
  if (line.find_first_of("#:[") == std::string::npos) return line;
  std::string ascii;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (static_cast<std::uint8_t>(line[at]) >= 0x80) continue;
    ascii += static_cast<char>(std::tolower(line[at]));
    places.push_back(at);
  }
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  const std::size_t start = ascii.find_first_not_of(' ');
  const auto is_command = [&](std::size_t at) {
    const std::string_view rest = std::string_view(ascii).substr(at);
    if (rest.starts_with("##")) {
      const std::size_t end = rest.find_first_not_of(letters, 2);
      return end != std::string_view::npos && rest[end] == '[';
    }
    return rest.starts_with("[[attachment|") ||
           (at == start && rest.starts_with("::") && rest.find_first_of(letters, 2) == 2);
  };
  std::string harmless;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < ascii.size(); ++at) {
    if (!is_command(at)) continue;
    const std::size_t mark = places[at + 1];
    harmless.append(line, copied, mark - copied) += fmt::format("\\u{:04x}", int{line[mark]});
    copied = mark + 1;
  }
  return harmless.append(line, copied);
}

}  // namespace

std::string printable(std::string_view text) { return without_ci_commands(without_controls(text)); }

std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    result += printable(text.substr(0, end)) + text[end];
    text.remove_prefix(end + 1);
  }
  result += printable(text);
  return replaced(replaced(result, "\xef\xbf\xbe", "\\ufffe"), "\xef\xbf\xbf", "\\uffff");
}

std::string_view text_prefix(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && is_continuation(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word;
  if (printable(text) == text) {
    for (const char byte : text) word += byte == '\'' ? "'\\''" : std::string(1, byte);
    return "'" + word + "'";
  }
  for (const char byte : text) {
    const bool is_plain = plain.find(byte) != std::string_view::npos;
    word +=
        is_plain ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
  }
  return "$'" + word + "'";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::optional<Character> next = first_character(text);
    if (!next) return false;
    text.remove_prefix(next->length);
  }
  return true;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  std::string result;
  for (std::size_t at = 0; !part.empty() && (at = text.find(part)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(by);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::size_t edit_distance(std::string_view first, std::string_view second) {
  constexpr std::size_t longest = 200;
  first = first.substr(0, longest);
  second = second.substr(0, longest);
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(first[i - 1])) ==
           std::tolower(static_cast<unsigned char>(second[j - 1]));
  };
  std::vector cost(first.size() + 1, std::vector<std::size_t>(second.size() + 1));
  for (std::size_t i = 0; i <= first.size(); ++i) {
    for (std::size_t j = 0; j <= second.size(); ++j) {
      cost[i][j] = i == 0 || j == 0 ? i + j
                                    : std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                                cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  const auto distance = [&](const std::string& other) { return edit_distance(word, other); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > 1 + word.size() / 3) return {};
  return fmt::format("; did you mean \"{}\"?", *nearest);
}

}  // namespace capuchin
