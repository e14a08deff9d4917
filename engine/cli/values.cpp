#include "cli/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "config/phone.h"
#include "strategies/registry.h"

namespace capuchin {

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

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
  for (const std::string& name : split_at_commas(text)) {
    if (std::ranges::count(known, name) == 0) {
      throw BadInput(fmt::format("--strategy must name one or more of {}, not \"{}\"",
                                 fmt::join(known, ", "), name));
    }
    if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
  }
  return chosen;
}

FailOn parse_fail_on(std::string_view text) {
  if (text == "error") return FailOn::error;
  if (text == "warning") return FailOn::warning;
  if (text == "user") return FailOn::user;
  if (text == "confirmed") return FailOn::confirmed;
  if (text == "likely") return FailOn::likely;
  if (text == "never") return FailOn::never;
  throw BadInput(fmt::format(
      "--fail-on must be error, warning, user, confirmed, likely or never, not \"{}\"", text));
}

void parse_strategy_option(const StrategyOption& option, std::string_view text,
                           StrategyOptions& into) {
  using enum StrategyOption::Form;
  auto& given = into.given[std::string(option.flag)];
  const auto entry_for = [&](std::string_view name) -> std::uint64_t& {
    if (std::ranges::count(option.words, name) > 0) return given[std::string(name)];
    throw BadInput(fmt::format("{} must be one of {}, not \"{}\"", option.flag,
                               fmt::join(option.words, ", "), name));
  };
  const std::size_t sign = std::min(text.find('='), text.size());
  switch (option.form) {
    case number:
      given[""] = parse_number(option.flag, text, 1, option.most);
      break;
    case word:
      entry_for(text) = 1;
      break;
    case words:
      for (const std::string& name : split_at_commas(text)) entry_for(name) = 1;
      break;
    case named_number: {
      std::uint64_t& value = entry_for(text.substr(0, sign));
      value =
          parse_number(option.flag, text.substr(std::min(sign + 1, text.size())), 1, option.most);
      break;
    }
  }
}

bool parse_either(std::string_view option, std::string_view text, std::string_view first,
                  std::string_view second) {
  if (text != first && text != second) {
    throw BadInput(fmt::format("{} must be {} or {}, not \"{}\"", option, first, second, text));
  }
  return text == second;
}

DeviceSettings parse_phone(std::string_view text) {
  DeviceSettings phone = undescribed_phone();
  for (const std::string& part : split_at_commas(text)) {
    if (part == "dark" || part == "light") {
      phone.dark = part == "dark";
    } else if (!set_size(part, phone) && !set_api_level(part, phone) && !set_locale(part, phone)) {
      throw BadInput(
          fmt::format("--phone takes a size in dp from 240 to 2048, a locale, a theme and an API "
                      "level from {} to {}, as in 600x960,de-DE,dark,api36, not \"{}\"",
                      oldest_api_level, newest_api_level, part));
    }
  }
  return phone;
}

InputRule parse_input(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw BadInput("--input must be a widget's name, = and a value, as in email=me@example.com");
  }
  const std::string name(text.substr(0, equals));
  return {Pattern::glob(name), std::string(text.substr(equals + 1)), "--input " + name};
}

Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t max_shards = 100'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw BadInput(fmt::format("--shard must be I/N, such as 2/8, not \"{}\"", text));
  const std::uint64_t count =
      parse_number("the N of --shard", text.substr(slash + 1), 1, max_shards);
  const std::uint64_t number = parse_number("the I of --shard", text.substr(0, slash), 1, count);
  return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(count)};
}

double parse_percent(std::string_view option, std::string_view text) {
  double percent = -1;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), percent, std::chars_format::fixed);
  const std::string_view unit(end, text.end());
  if (error == std::errc() && percent >= 0 && percent <= 100 && (unit.empty() || unit == "%"))
    return percent;
  throw BadInput(fmt::format("{} must be a percentage from 0 to 100, not \"{}\"", option, text));
}

}  // namespace capuchin
