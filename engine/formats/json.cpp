#include "formats/json.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {

std::string JsonWriter::text(Layout layout, const std::function<void(JsonWriter&)>& fill) {
  nlohmann::ordered_json json;
  JsonWriter root(json);
  fill(root);
  const int indent = layout == Layout::indented ? 2 : -1;
  return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

JsonWriter JsonWriter::member(const std::string& name) { return JsonWriter(json_[name]); }
JsonWriter JsonWriter::item(std::size_t index) { return JsonWriter(json_[index]); }

void JsonWriter::start_object() {
  if (json_.is_null()) json_ = nlohmann::ordered_json::object();
}

void JsonWriter::start_list() {
  if (json_.is_null()) json_ = nlohmann::ordered_json::array();
}

void JsonWriter::set(Scalar value) {
  std::visit([this](auto scalar) { json_ = scalar; }, value);
}

void JsonWriter::set_hash(std::uint64_t hash) { json_ = fmt::format("{:016x}", hash); }

void JsonReader::parse(std::string_view text, const std::function<void(JsonReader&)>& take) {
  // A value takes up to 40 times the memory of its text.
  constexpr std::size_t size_limit = std::size_t{128} << 20;
  if (text.size() > size_limit)
    throw BadInput(fmt::format("it is larger than the limit of {} MB", size_limit >> 20));
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // Its first word is the library's number for the error. The rest names the line.
    const std::string_view what = error.what();
    constexpr std::size_t max_bytes = 300;
    throw BadInput(
        fmt::format("it is not JSON: {}", text_prefix(what.substr(what.find(' ') + 1), max_bytes)));
  }
  JsonReader root(json, "", 0);
  take(root);
}

bool JsonReader::has(const char* name) const { return json_.contains(name); }

void JsonReader::require(bool holds, std::string_view expected, const char* name) const {
  if (!holds) throw BadInput(fmt::format("{} must be {}", path_of(name), expected));
}

std::string JsonReader::path_of(const std::string& name) const {
  return path_.empty() || name.empty() ? path_ + name : path_ + "." + name;
}

JsonReader JsonReader::member(const std::string& name) const {
  // Room for 32 levels of extras, in a report's finding.
  constexpr int max_depth = 37;
  require(depth_ < max_depth, "less deep");
  if (!json_.contains(name)) throw BadInput("it has no " + path_of(name));
  return {json_.at(name), path_of(name), depth_ + 1};
}

std::vector<JsonReader> JsonReader::items() const {
  require(json_.is_array(), "a list");
  std::vector<JsonReader> all;
  for (const nlohmann::json& item : json_)
    all.push_back({item, fmt::format("{}[{}]", path_, all.size()), depth_});
  return all;
}

std::vector<std::string> JsonReader::keys() const {
  require(json_.is_object(), "an object");
  std::vector<std::string> all;
  for (const auto& each : json_.items()) all.push_back(each.key());
  return all;
}

std::int64_t JsonReader::whole_number(double least, double most) const {
  if (!json_.is_number_integer() || json_.get<double>() < least || json_.get<double>() > most)
    require(false, fmt::format("a whole number from {:.0f} to {:.0f}", least, most));
  return json_.get<std::int64_t>();
}

void JsonReader::get(bool& value, const FieldTraits& /*traits*/) {
  require(json_.is_boolean(), "true or false");
  value = json_.get<bool>();
}

void JsonReader::get(std::uint64_t& value, const FieldTraits& traits) {
  if (traits.is_hash) {
    std::string digits;
    get(digits, {});
    require(
        digits.size() == 16 && digits.find_first_not_of("0123456789abcdef") == std::string::npos,
        "16 hex digits");
    value = std::stoull(digits, nullptr, 16);
    return;
  }
  require(json_.is_number_unsigned(), "a whole number");
  if (traits.range) whole_number(traits.range->first, traits.range->second);
  value = json_.get<std::uint64_t>();
}

void JsonReader::get(float& value, const FieldTraits& /*traits*/) {
  constexpr double largest = std::numeric_limits<float>::max();
  require(json_.is_number() && std::abs(json_.get<double>()) <= largest, "a number");
  value = json_.get<float>();
}

void JsonReader::get(std::string& value, const FieldTraits& /*traits*/) {
  require(json_.is_string(), "a string");
  value = json_.get<std::string>();
}

std::vector<int> JsonReader::coordinates(std::size_t count) {
  std::vector<int> values;
  get(values, field::within(-max_coordinate, max_coordinate));
  require(values.size() == count, fmt::format("{} numbers", count));
  return values;
}

void JsonReader::get(Point& value, const FieldTraits& /*traits*/) {
  const std::vector<int> xy = coordinates(2);
  value = {xy[0], xy[1]};
}

void JsonReader::get(Rect& value, const FieldTraits& /*traits*/) {
  const std::vector<int> sides = coordinates(4);
  value = {sides[0], sides[1], sides[2], sides[3]};
}

bool is_json(const std::string& text) { return nlohmann::json::accept(text); }

bool is_json_pointer(const std::string& text) { return RE2::FullMatch(text, "(/([^~]|~[01])*)?"); }

}  // namespace capuchin
