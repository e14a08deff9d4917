#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "config/reading.h"

namespace capuchin {
namespace {

// A shorter one would be masked wherever its letters happen to stand.
constexpr std::size_t shortest_secret = 4;

bool is_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
}

void add_secret(const std::string& name, const Item& item, const Reading& reading) {
  std::string value = reading.context.environment(name);
  if (value.empty())
    item.fail(fmt::format("the environment has no variable {}, or it is empty", name));
  if (value.size() < shortest_secret) {
    item.fail(fmt::format(
        "{} is too short to be masked; write a value of fewer than {} letters into the file", name,
        shortest_secret));
  }
  reading.config.secrets[name] = std::move(value);
}

}  // namespace

std::string with_variables(const Item& item, char escape, const Reading& reading,
                           const Variables& variables) {
  std::string_view rest = item.text();
  reading.allowance.spend(item.place, rest.size());
  std::string result;
  for (std::size_t start = 0; (start = rest.find("${")) != std::string_view::npos;) {
    const bool is_escaped = start > 0 && rest[start - 1] == escape;
    result += rest.substr(0, is_escaped ? start - 1 : start);
    rest.remove_prefix(start + 2);
    if (is_escaped) {
      result += "${";
      continue;
    }
    const std::string name(rest.substr(0, rest.find('}')));
    if (!is_name(name) || name.size() == rest.size())
      item.fail(fmt::format(
          "only a variable's name may stand in ${{...}}; for plain text write {}${{", escape));
    rest.remove_prefix(name.size() + 1);
    const auto known = variables.find(name);
    if (known == variables.end()) add_secret(name, item, reading);
    const std::string value =
        known == variables.end() ? Secrets::reference_to(name) : known->second;
    reading.allowance.spend(item.place, value.size());
    result += value;
  }
  return result.append(rest);
}

}  // namespace capuchin
