#include <nlohmann/json.hpp>
#include <sstream>

#include "config/item_builder.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;

// Follows the parser, which itself keeps no lines.
class Handler : public Json::json_sax_t {
 public:
  Handler(const std::string& text, ItemBuilder& items)
      : text_(text), stream_(text), items_(items) {}

  void parse() {
    Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
  }

  bool null() override { return add(""); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& written) override { return add(written); }
  bool string(std::string& value) override { return add(value); }
  bool binary(Json::binary_t& /*value*/) override { return false; }  // JSON has none
  bool start_object(std::size_t /*size*/) override { return open(Item::Kind::table); }
  bool start_array(std::size_t /*size*/) override { return open(Item::Kind::list); }
  bool end_object() override { return end_array(); }

  bool end_array() override {
    items_.close();
    return true;
  }

  bool key(std::string& name) override {
    items_.key(name, line());
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view what = error.what();
    const std::size_t colon = what.find(": ");
    // What comes first is the library's code for the error, and mostly the place.
    items_.fail(line(),
                what.substr(colon == std::string_view::npos ? what.find(' ') + 1 : colon + 2));
  }

 private:
  std::size_t line() {
    const auto read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    // The parser may have read one letter too far.
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  bool add(std::string text) {
    items_.scalar(std::move(text), line());
    return true;
  }

  bool open(Item::Kind kind) {
    items_.open(kind, line());
    return true;
  }

  const std::string& text_;
  std::istringstream stream_;
  ItemBuilder& items_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

Item parse_json(const std::string& text, const std::filesystem::path& path, Allowance& allowance) {
  ItemBuilder items(path, allowance);
  Handler(text, items).parse();
  return std::move(std::move(items).finish().at(0));
}

}  // namespace capuchin
