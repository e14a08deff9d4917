#include "cli/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "explore/strategy.h"

namespace capuchin {

std::chrono::duration<double> parse_time(std::string_view text) {
  double amount = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), amount, std::chars_format::fixed);
  const std::string_view unit(end, text.end());
  if (error == std::errc() && amount > 0 && std::isfinite(amount)) {
    if (unit == "s") return std::chrono::duration<double>(amount);
    if (unit == "m") return std::chrono::duration<double>(amount * 60);
    if (unit == "h") return std::chrono::duration<double>(amount * 3600);
  }
  throw BadInput(fmt::format("--time must be a time such as 90s, 5m or 1.5h, not \"{}\"", text));
}

std::uint64_t parse_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw BadInput(fmt::format("{} must be a whole number from {} to {}, not \"{}\"", option, least,
                               most, text));
  }
  return number;
}

std::vector<std::string> parse_strategies(std::string_view text) {
  const std::vector<std::string> known = strategy_names();
  std::vector<std::string> chosen;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string name(text.substr(start, end - start));
    if (std::ranges::count(known, name) == 0) {
      throw BadInput(fmt::format("--strategy must name one or more of {}, not \"{}\"",
                                 fmt::join(known, ", "), name));
    }
    if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
    start = end + 1;
  }
  return chosen;
}

FailOn parse_fail_on(std::string_view text) {
  if (text == "user") return FailOn::user;
  if (text == "confirmed") return FailOn::confirmed;
  if (text == "likely") return FailOn::likely;
  if (text == "never") return FailOn::never;
  throw BadInput(
      fmt::format("--fail-on must be user, confirmed, likely or never, not \"{}\"", text));
}

}  // namespace capuchin
