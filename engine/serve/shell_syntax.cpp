#include "serve/shell_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/error.h"

namespace capuchin::serve {
namespace {

bool take(std::string_view& rest, std::string_view start) {
  if (!rest.starts_with(start)) return false;
  rest.remove_prefix(start.size());
  return true;
}

void skip_blanks(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r"), rest.size()));
}

std::string take_word(std::string_view& rest) {
  std::size_t end = 0;
  for (char quote = 0; end < rest.size() || quote != 0; ++end) {
    if (end >= rest.size()) throw BadInput("syntax error: no closing quote");
    const char letter = rest[end];
    if (quote != '\'' && (letter == '`' || rest.substr(end).starts_with("$(")))
      throw BadInput("this shell has no command substitution");
    if (letter == '\\' && quote != '\'') {
      ++end;
    } else if (letter == quote || (quote == 0 && (letter == '\'' || letter == '"'))) {
      quote = quote == 0 ? letter : '\0';
    } else if (quote == 0 &&
               std::string_view(" \t\r\n;&|<>()").find(letter) != std::string_view::npos) {
      break;
    }
  }
  if (end == 0) throw BadInput(fmt::format("syntax error: unexpected '{}'", rest.substr(0, 1)));
  std::string word(rest.substr(0, end));
  rest.remove_prefix(word.size());
  return word;
}

bool take_redirection(std::string_view& rest, SimpleCommand& command) {
  for (const std::string_view sign : {"2>>", "2>", "1>", ">>", ">", "<"}) {
    if (!take(rest, sign)) continue;
    skip_blanks(rest);
    const std::string mark = take(rest, "&") ? "&" : "";
    command.redirections.push_back(
        {std::string(sign == "1>" ? ">" : sign), mark + take_word(rest)});
    return true;
  }
  return false;
}

std::optional<Joint> take_joint(std::string_view& rest) {
  if (take(rest, "&&")) return Joint::if_passed;
  if (take(rest, "||")) return Joint::if_failed;
  if (take(rest, "|")) return Joint::pipe;
  if (take(rest, ";") || take(rest, "\n")) return Joint::always;
  return std::nullopt;
}

std::string take_name(std::string_view& rest) {
  if (take(rest, "?")) return "?";
  const bool is_braced = take(rest, "{");
  std::string name(rest.begin(), std::ranges::find_if(rest, [](unsigned char letter) {
                     return std::isalnum(letter) == 0 && letter != '_';
                   }));
  rest.remove_prefix(name.size());
  if (is_braced && !take(rest, "}")) throw BadInput("bad substitution");
  return name;
}

}  // namespace

std::vector<SimpleCommand> parse_line(std::string_view line) {
  std::vector<SimpleCommand> commands(1);
  for (skip_blanks(line); !line.empty(); skip_blanks(line)) {
    if (const std::optional<Joint> joint = take_joint(line)) {
      commands.push_back({*joint});
    } else if (!take_redirection(line, commands.back())) {
      commands.back().words.push_back(take_word(line));
    }
  }
  std::erase_if(commands, [](const SimpleCommand& command) { return command.words.empty(); });
  return commands;
}

std::string expanded(std::string_view word,
                     const std::function<std::string(const std::string&)>& variable) {
  std::string result;
  for (char quote = 0; !word.empty();) {
    const char letter = word.front();
    word.remove_prefix(1);
    const bool escapes =
        letter == '\\' && !word.empty() &&
        (quote == 0 ||
         (quote == '"' && std::string_view("\"\\$`").find(word.front()) != std::string_view::npos));
    if (escapes) {
      result += word.front();
      word.remove_prefix(1);
    } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else if (letter == '$' && quote != '\'') {
      const std::string name = take_name(word);
      result += name.empty() ? "$" : variable(name);
    } else {
      result += letter;
    }
  }
  return result;
}

}  // namespace capuchin::serve
