#include "config/item_builder.h"

#include <fmt/core.h>

#include <utility>

#include "base/text.h"

namespace capuchin {

Item ItemBuilder::item_at(std::size_t line) const {
  return {.place = fmt::format("{}:{}", file_, line)};
}

void ItemBuilder::key(std::string name, std::size_t line) {
  next_ = item_at(line);
  next_->key = std::move(name);
}

Item ItemBuilder::next_item(std::size_t line, std::string scalar) {
  if (!next_) key(open_.back().key, line);
  Item item = *std::exchange(next_, std::nullopt);
  item.scalar = std::move(scalar);
  allowance_.spend(item.place, item.place.size() + item.key.size() + item.scalar.size());
  return item;
}

void ItemBuilder::scalar(std::string text, std::size_t line) {
  open_.back().children.push_back(next_item(line, std::move(text)));
}

void ItemBuilder::open(Item::Kind kind, std::size_t line) {
  if (open_.size() > max_item_depth) fail_too_deep(line);
  if (expects_key()) fail(line, "a key must be a single value");
  open_.push_back(next_item(line, {}));
  open_.back().kind = kind;
}

void ItemBuilder::close() {
  Item item = std::move(open_.back());
  open_.pop_back();
  open_.back().children.push_back(std::move(item));
}

void ItemBuilder::fail(std::size_t line, std::string_view problem) const {
  // A parser may quote all that it has read.
  constexpr std::size_t longest = 300;
  item_at(line).fail(text_prefix(problem, longest));
}

void ItemBuilder::fail_too_deep(std::size_t line) const {
  fail(line, fmt::format("the file is too deep; the limit is {} levels", max_item_depth));
}

}  // namespace capuchin
