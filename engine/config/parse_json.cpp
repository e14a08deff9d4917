#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/error.h"
#include "config/item.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;

// Follows the parser, which itself keeps no lines.
class Builder {
 public:
  Builder(const std::string& text, std::string file)
      : text_(text), stream_(text), file_(std::move(file)) {}

  Item build() && {
    try {
      std::ignore = Json::parse(
          stream_,
          [this](int, Json::parse_event_t event, const Json& value) {
            take(event, value);
            return true;
          },
          true, true);
    } catch (const Json::exception& error) {
      const std::string_view what = error.what();
      throw BadInput(fmt::format("{}: {}", place(), what.substr(what.find(' ') + 1)));
    }
    return std::move(open_.front().children.at(0));
  }

 private:
  std::string place() {
    const auto read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    // The parser may have read one letter too far.
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return fmt::format("{}:{}", file_, line_);
  }

  void take(Json::parse_event_t event, const Json& parsed) {
    using enum Json::parse_event_t;
    if (event == key) {
      key_ = parsed.get<std::string>();
      return;
    }
    Item item{.place = place(), .key = open_.back().is_table() ? key_ : open_.back().key};
    if (event == object_start || event == array_start) {
      if (open_.size() > max_item_depth) item.fail("the file is too deep");
      item.kind = event == object_start ? Item::Kind::table : Item::Kind::list;
      open_.push_back(std::move(item));
      return;
    }
    if (event == object_end || event == array_end) {
      item = std::move(open_.back());
      open_.pop_back();
    } else if (!parsed.is_null()) {
      item.scalar = parsed.is_string() ? parsed.get<std::string>() : parsed.dump();
    }
    open_.back().children.push_back(std::move(item));
  }

  const std::string& text_;
  std::istringstream stream_;
  std::string file_;
  std::size_t counted_ = 0;
  int line_ = 1;
  std::string key_;
  std::vector<Item> open_{1};
};

}  // namespace

Item parse_json(const std::string& text, const std::filesystem::path& path) {
  return Builder(text, path.string()).build();
}

}  // namespace capuchin
