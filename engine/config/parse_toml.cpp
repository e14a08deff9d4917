#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/file.h"
#include "config/item.h"

namespace capuchin {
namespace {

Item item_of(const toml::node& node, std::string_view key, const std::string& file) {
  Item item{.place = fmt::format("{}:{}", file, node.source().begin.line), .key = std::string(key)};
  if (const toml::table* table = node.as_table()) {
    item.kind = Item::Kind::table;
    std::vector<std::pair<std::string_view, const toml::node*>> in_order;
    for (const auto& [name, value] : *table) in_order.emplace_back(name.str(), &value);
    std::ranges::stable_sort(in_order, {},
                             [](const auto& each) { return each.second->source().begin.line; });
    for (const auto& [name, value] : in_order) item.children.push_back(item_of(*value, name, file));
  } else if (const toml::array* array = node.as_array()) {
    item.kind = Item::Kind::list;
    for (const toml::node& value : *array) item.children.push_back(item_of(value, key, file));
  } else if (const auto* text = node.as_string()) {
    item.scalar = text->get();
  } else if (const auto* fraction = node.as_floating_point()) {
    item.scalar = fmt::format("{}", fraction->get());
  } else {
    std::ostringstream written;
    node.visit([&](const auto& value) { written << value; });
    item.scalar = written.str();
  }
  return item;
}

}  // namespace

Item parse_toml(const std::filesystem::path& path) {
  try {
    return item_of(toml::parse(read_text_file(path)), "", path.string());
  } catch (const toml::parse_error& error) {
    throw BadInput(
        fmt::format("{}:{}: {}", path.string(), error.source().begin.line, error.description()));
  }
}

}  // namespace capuchin
