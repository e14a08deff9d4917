#include <fmt/core.h>
#include <re2/re2.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "config/item_builder.h"

namespace capuchin {
namespace {

// toml++ bounds the nesting of values but not the parts of a key, on which it recurses. So this
// counts the dots that are outside strings and comments. A number adds at most one.
void refuse_deep_keys(const std::string& text, const ItemBuilder& items) {
  const RE2 token(R"re((?s)(#[^\n]*|"""(?:\\.|[^\\])*?(?:"{3,5}|\\?$)|'{3}.*?(?:'{3,5}|$))re"
                  R"re(|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w \t=]+|\n+|.))re",
                  RE2::Latin1);
  std::size_t dots = 0;
  std::vector<std::size_t> outer_dots{0};  // at each open bracket
  re2::StringPiece rest(text);
  for (re2::StringPiece found; RE2::Consume(&rest, token, &found);) {
    const char first = found[0];
    if (first == '[' || first == '{') outer_dots.push_back(dots);
    if ((first == ']' || first == '}') && outer_dots.size() > 1) outer_dots.pop_back();
    if (first == ',' || first == '\n') dots = outer_dots.back();
    if (first == '.' && ++dots > max_item_depth) {
      const auto lines_before = std::count(text.data(), found.data(), '\n');
      items.fail_too_deep(static_cast<std::size_t>(lines_before) + 1);
    }
  }
}

void add(const toml::node& node, ItemBuilder& items) {
  const std::size_t line = node.source().begin.line;
  if (const toml::table* table = node.as_table()) {
    std::vector<std::pair<std::string_view, const toml::node*>> in_order;
    for (const auto& [name, value] : *table) in_order.emplace_back(name.str(), &value);
    std::ranges::stable_sort(in_order, {},
                             [](const auto& each) { return each.second->source().begin.line; });
    items.open(Item::Kind::table, line);
    for (const auto& [name, value] : in_order) {
      items.key(std::string(name), value->source().begin.line);
      add(*value, items);
    }
    items.close();
  } else if (const toml::array* array = node.as_array()) {
    items.open(Item::Kind::list, line);
    for (const toml::node& value : *array) add(value, items);
    items.close();
  } else if (const auto* text = node.as_string()) {
    items.scalar(text->get(), line);
  } else if (const auto* fraction = node.as_floating_point()) {
    items.scalar(fmt::format("{}", fraction->get()), line);
  } else {
    std::ostringstream written;
    node.visit([&](const auto& value) { written << value; });
    items.scalar(written.str(), line);
  }
}

}  // namespace

Item parse_toml(const std::filesystem::path& path, Allowance& allowance) {
  const std::string text = allowance.read(path);
  ItemBuilder items(path, allowance);
  refuse_deep_keys(text, items);
  try {
    add(toml::parse(text), items);
  } catch (const toml::parse_error& error) {
    items.fail(error.source().begin.line, error.description());
  }
  return std::move(std::move(items).finish().at(0));
}

}  // namespace capuchin
