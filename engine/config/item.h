#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/allowance.h"

namespace capuchin {

// A value in a TOML, YAML or JSON file. What finds it wanting throws BadInput, naming its line.
struct Item {
  enum class Kind : std::uint8_t { scalar, list, table };
  using Words = std::initializer_list<std::string_view>;

  Kind kind = Kind::scalar;
  std::string place;   // file:line
  std::string key;     // its own, or that of the list that holds it
  std::string scalar;  // numbers, flags and dates as they are written
  std::vector<Item> children;

  bool is_table() const { return kind == Kind::table; }

  const Item* find(std::string_view name) const;
  const Item& at(std::string_view name) const;
  // It must be a table with no other keys.
  void allow(Words keys) const;

  // A list's items, or else itself alone.
  std::span<const Item> items() const;
  // Those of the value under that key, if there is one.
  std::span<const Item> items_at(std::string_view name) const;

  // Those of a table whose keys the user chooses. It may be left empty.
  std::span<const Item> entries() const;

  const std::string& text() const;
  const std::string& filled_text() const;
  bool flag() const;
  bool flag_at(std::string_view name, bool otherwise = false) const;
  double number(double least, double most) const;
  int integer(int least, int most) const;
  // The index of its text among the choices, whatever its case.
  std::size_t choice(Words choices) const;

  [[noreturn]] void fail(std::string_view problem) const;
  // `what` is unknown, and one of the `known` words may have been meant.
  [[noreturn]] void fail_unknown(std::string_view what, std::string_view word, Words known) const;
};

// Deeper files are refused.
constexpr std::size_t max_item_depth = 64;

Item parse_toml(const std::filesystem::path& path, Allowance& allowance);
// One item for each document.
std::vector<Item> parse_yaml(const std::filesystem::path& path, Allowance& allowance);
// `text` is the file's, with as many lines.
Item parse_json(const std::string& text, const std::filesystem::path& path, Allowance& allowance);

}  // namespace capuchin
