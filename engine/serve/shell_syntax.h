#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin::serve {

// How a command hangs on the one before it.
enum class Joint : std::uint8_t { always, if_passed, if_failed, pipe };

struct Redirection {
  std::string sign;    // such as ">", ">>", "2>" or "<"
  std::string target;  // a word, or "&1"
};

// Its words are as they were written, with their quotes.
struct SimpleCommand {
  Joint joint = Joint::always;
  std::vector<std::string> words;
  std::vector<Redirection> redirections;
};

// Lists, pipes and redirections; no loops, subshells or jobs. Throws BadInput.
std::vector<SimpleCommand> parse_line(std::string_view line);

// Without its quotes, and with the values of its variables.
std::string expanded(std::string_view word,
                     const std::function<std::string(const std::string&)>& variable);

}  // namespace capuchin::serve
