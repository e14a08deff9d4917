#include "config/item.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {

const Item* Item::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Item::key);
  return is_table() && found != children.end() ? &*found : nullptr;
}

const Item& Item::at(std::string_view name) const {
  const Item* found = find(name);
  if (found == nullptr) fail(fmt::format("\"{}\" is missing here", name));
  return *found;
}

void Item::allow(Words keys) const {
  if (!is_table())
    fail(fmt::format("a table is expected here, with keys such as \"{}\"", *keys.begin()));
  for (const Item& child : children) {
    if (std::ranges::count(keys, child.key) == 0) child.fail_unknown("key", child.key, keys);
    if (find(child.key) != &child) child.fail(fmt::format("\"{}\" is given twice", child.key));
  }
}

std::span<const Item> Item::items() const {
  return kind == Kind::list ? std::span(children) : std::span(this, 1);
}

std::span<const Item> Item::items_at(std::string_view name) const {
  const Item* found = find(name);
  return found == nullptr ? std::span<const Item>() : found->items();
}

std::span<const Item> Item::entries() const {
  if (kind == Kind::list || !scalar.empty())
    fail(fmt::format("\"{}\" must hold names, each with its value", key));
  return children;
}

const std::string& Item::text() const {
  if (kind != Kind::scalar) fail(fmt::format("\"{}\" must be a single value", key));
  return scalar;
}

const std::string& Item::filled_text() const {
  if (text().empty()) fail(fmt::format("\"{}\" must not be empty", key));
  return scalar;
}

bool Item::flag() const { return choice({"false", "true"}) == 1; }

bool Item::flag_at(std::string_view name, bool otherwise) const {
  const Item* found = find(name);
  return found == nullptr ? otherwise : found->flag();
}

double Item::number(double least, double most) const {
  char* end = nullptr;
  const double value = std::strtod(text().c_str(), &end);
  if (scalar.empty() || *end != '\0' || std::isnan(value) || value < least || value > most)
    fail(fmt::format("\"{}\" must be a number from {} to {}", key, least, most));
  return value;
}

int Item::integer(int least, int most) const {
  const double value = number(least, most);
  if (value != std::floor(value)) fail(fmt::format("\"{}\" must be a whole number", key));
  return static_cast<int>(value);
}

std::size_t Item::choice(Words choices) const {
  const auto* found = std::ranges::find(
      choices, 0, [&](std::string_view each) { return edit_distance(each, text()); });
  if (found == choices.end())
    fail_unknown(key.empty() ? "value" : "value of " + key + ",", scalar, choices);
  return static_cast<std::size_t>(found - choices.begin());
}

void Item::fail(std::string_view problem) const {
  throw BadInput(fmt::format("{}: {}", place, problem));
}

void Item::fail_unknown(std::string_view what, std::string_view word, Words known) const {
  constexpr std::size_t longest_word = 200;
  const std::string hint = suggestion(word, std::vector<std::string>(known.begin(), known.end()));
  fail(fmt::format("unknown {} \"{}\"{}", what, text_prefix(word, longest_word),
                   hint.empty() ? fmt::format("; it may be {}", fmt::join(known, ", ")) : hint));
}

}  // namespace capuchin
