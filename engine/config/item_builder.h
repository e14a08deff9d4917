#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "config/allowance.h"
#include "config/item.h"

namespace capuchin {

// Makes items of what a parser meets, and refuses a file that is too deep or too large. Lines count
// from 1.
class ItemBuilder {
 public:
  ItemBuilder(const std::filesystem::path& path, Allowance& allowance)
      : file_(path.string()), allowance_(allowance) {}

  // In a table, a key comes before each value, and gives it its line.
  bool expects_key() const { return open_.back().is_table() && !next_; }
  void key(std::string name, std::size_t line);

  void scalar(std::string text, std::size_t line);
  void open(Item::Kind kind, std::size_t line);
  void close();

  [[noreturn]] void fail(std::size_t line, std::string_view problem) const;
  [[noreturn]] void fail_too_deep(std::size_t line) const;

  // Those at the top.
  std::vector<Item> finish() && { return std::move(open_.front().children); }

 private:
  Item item_at(std::size_t line) const;
  Item next_item(std::size_t line, std::string scalar);

  std::string file_;
  Allowance& allowance_;
  std::vector<Item> open_{1};
  std::optional<Item> next_;  // has its key and its place
};

}  // namespace capuchin
