#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "internet/invention/answer_model.h"
#include "internet/json_text.h"

namespace capuchin {

// The phone's clock at a fresh install.
constexpr std::int64_t start_seconds = 1'749'636'000;
// In the paths of the URLs that are invented.
constexpr std::string_view sample_folder = "/sample/";

// Which part of a long list a request asks for.
struct Paging {
  static constexpr std::int64_t pages = 3;

  std::int64_t page = 1;  // as the request counts it
  std::int64_t offset = 0;
  std::int64_t size = 0;
  bool is_asked_for = false;  // the request names a page or an offset
  bool is_past_the_end = false;
  std::string next_url;  // empty if there can be no other page

  bool has_next() const { return offset + size < pages * size; }
};

// Where in an answer a value is.
struct Place {
  std::int64_t item = 1;  // the same key of the same item has the same value in every answer
  bool is_at_the_top = true;
  const Tuning& tuning;
  const Paging& paging;
};

// Of a scalar shape. It is null for a link to no page.
Json value_for(const Shape& shape, const Place& place);

// By one of SimpleDateFormat's patterns, in UTC.
std::string date_text(std::string_view pattern, std::int64_t seconds);
// Those that a server might use, the likeliest first. Some of the app's constants are patterns.
std::vector<std::string> date_patterns_with(const std::vector<std::string>& own);
bool is_date_pattern(std::string_view text);

// A JWT with those claims, which holds for a year. Its signature is none.
std::string web_token(const std::string& claims);
std::string picture_url(std::int64_t item);
// A PNG whose colours depend on the name.
std::string picture_for(std::string_view name);

}  // namespace capuchin
