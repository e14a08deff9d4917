#include "internet/invention/values.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/chrono.h>
#include <png.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace capuchin {
namespace {

using enum Meaning;
using Kind = Schema::Kind;

constexpr std::int64_t hour = 3600;
constexpr std::int64_t whole_day = 24 * hour;
constexpr std::int64_t whole_year = 365 * whole_day;
constexpr std::string_view iso_day = "yyyy-MM-dd";
constexpr std::string_view iso_moment = "yyyy-MM-dd'T'HH:mm:ss'Z'";

// What has happened lies ever further back, and forecasts and timetables lie ever further ahead.
std::int64_t time_for(const Shape& shape, std::int64_t item) {
  static const RE2 past("(?i)creat|updat|modif|publ|releas|birth|dob|post|last|sent|join|added");
  if (shape.meaning == expiry) return start_seconds + whole_year;
  if (shape.key == "sunrise" || shape.key == "sunset")
    return start_seconds + ((shape.key == "sunset" ? 10 : -5) * hour);
  // The minutes tell the fields apart, for a message that quotes one.
  const std::int64_t now =
      start_seconds + (60 * static_cast<std::int64_t>(fingerprint(shape.key) % 60));
  if (RE2::PartialMatch(shape.key, past)) return now - (item * whole_day);
  return now + (shape.meaning == day ? (item - 1) * whole_day : item * 7 * hour);
}

double number_for(const Shape& shape, const Place& place) {
  const auto item = static_cast<double>(place.item);
  const Paging& paging = place.paging;
  const auto exactly = [](std::int64_t number) { return static_cast<double>(number); };
  switch (shape.meaning) {
    case error:
    case time_zone:
    case restriction:
    case version:
      return 0;
    case outcome:
      return place.is_at_the_top ? 200 : item;
    case page:
      return exactly(paging.page);
    case next:
      return exactly(paging.page + 1);
    case page_count:
      return Paging::pages;
    case page_size:
      return exactly(paging.size);
    case offset:
      return exactly(paging.offset);
    case total:
      // A count is often the length of the list beside it.
      return exactly(paging.size * (paging.is_asked_for ? Paging::pages : 1));
    case lifetime:
      return whole_year;
    case id:
    case word:
      return item;
    case latitude:
      return 51.47 + (std::fmod(item, 100) / 100);
    case longitude:
      return 0.01 + (std::fmod(item, 100) / 100);
    case expiry:
    case epoch:
    case day:
    case moment:
      return exactly(time_for(shape, place.item) * (shape.key.ends_with("illis") ? 1000 : 1));
    case year:
      return 2024 - std::fmod(item, 20);
    case rating:
      return 4.5 - std::fmod(item, 3);
    default:
      break;
  }
  if (place.tuning.small_numbers) return 1;
  // From 13 on, numbers seldom occur by chance, so a message that quotes one tells its field.
  return static_cast<double>(13 + (fingerprint(shape.key) % 12)) + std::fmod(item, 4) + 0.5;
}

std::string label_of(const std::string& key, char space) {
  std::string label = key.empty() ? "item" : in_snake_case(key);
  std::ranges::replace(label, '_', space);
  return label;
}

Json link_for(const Shape& shape, const Paging& paging) {
  static const RE2 cursor("(?i)cursor|token|after");
  if (shape.meaning == previous || !paging.has_next() || paging.next_url.empty()) return nullptr;
  return RE2::PartialMatch(shape.key, cursor) ? fmt::format("page-{}", paging.page + 1)
                                              : paging.next_url;
}

Json text_for(const Shape& shape, const Place& place) {
  const std::int64_t item = place.item;
  const auto in_turn = [item](std::initializer_list<const char*> texts) {
    return *(texts.begin() + (static_cast<std::size_t>(item + 2) % texts.size()));
  };
  if (!shape.date_pattern.empty()) return date_text(shape.date_pattern, time_for(shape, item));
  switch (shape.meaning == plain ? place.tuning.plain_texts.value_or(plain) : shape.meaning) {
    case error:
      return "";
    case outcome:
      if (place.is_at_the_top)
        return in_snake_case(shape.key).find("cod") == std::string::npos ? "ok" : "200";
      [[fallthrough]];
    case word:
      return fmt::format("{}-{}", label_of(shape.key, '-'), item);
    case next:
    case previous:
      return link_for(shape, place.paging);
    case token_type:
      return "Bearer";
    case token:
      return web_token(R"({"sub":"1"})");
    case uuid:
      return fmt::format("00000000-0000-4000-8000-{:012}", item);
    case picture_path:
      return fmt::format("/picture-{}.png", item);
    case path:
      return fmt::format("{}{}/{}", sample_folder, label_of(shape.key, '_'), item);
    case picture:
      return picture_url(item);
    case url:
      return fmt::format("https://www.example.com/api/v1{}{}/{}/", sample_folder,
                         label_of(shape.key, '_'), item);
    case email:
      return fmt::format("user{}@example.com", item);
    case phone:
      return fmt::format("+1202555{:04}", 100 + (item % 100));
    case colour:
      return in_turn({"#3366CC", "#CC6633", "#33AA66"});
    case version:
      return "0.0.1";  // a later one would have the app ask for its update
    case country:
      return in_turn({"GB", "US", "DE"});
    case currency:
      return in_turn({"USD", "EUR", "GBP"});
    case language:
      return in_turn({"en", "de", "fr"});
    case time_zone:
      return "UTC";
    case latitude:
    case longitude:
      return fmt::format("{:.2f}", number_for(shape, place));
    case day:
      return date_text(iso_day, time_for(shape, item));
    case moment:
    case expiry:
      return date_text(iso_moment, time_for(shape, item));
    case sentence:
      return fmt::format("This is the {} of item {}. It is made up.", label_of(shape.key, ' '),
                         item);
    case name:
      return fmt::format("Sample {} {}", label_of(shape.key, ' '), item);
    default:
      // A getter for texts often reads a number.
      return std::to_string(static_cast<std::int64_t>(number_for(shape, place)));
  }
}

bool flag_for(const Shape& shape, const Place& place) {
  switch (shape.meaning) {
    case error:
    case restriction:
    case previous:
      return false;
    case outcome:
      return true;
    case next:
    case last:
      return (place.paging.has_next() && !place.paging.next_url.empty()) == (shape.meaning == next);
    default:
      return (place.item % 2 == 1) != place.tuning.flipped_flags;
  }
}

std::string date_part(char letter, std::size_t count, const std::tm& time) {
  const auto padded = [count](int number) { return fmt::format("{:0{}}", number, count); };
  switch (letter) {
    case 'y':
    case 'Y':
    case 'u':
      return padded(count == 2 ? time.tm_year % 100 : time.tm_year + 1900);
    case 'M':
    case 'L':
      if (count < 3) return padded(time.tm_mon + 1);
      return count == 3 ? fmt::format("{:%b}", time) : fmt::format("{:%B}", time);
    case 'E':
      return count < 4 ? fmt::format("{:%a}", time) : fmt::format("{:%A}", time);
    case 'd':
      return padded(time.tm_mday);
    case 'H':
    case 'k':
      return padded(time.tm_hour);
    case 'h':
      return padded(((time.tm_hour + 11) % 12) + 1);
    case 'm':
      return padded(time.tm_min);
    case 's':
    case 'S':
      return padded(0);
    case 'a':
      return time.tm_hour < 12 ? "AM" : "PM";
    case 'Z':
      return "+0000";
    case 'X':
      return "Z";
    case 'z':
      return "GMT";
    default:
      return std::string(count, letter);
  }
}

}  // namespace

Json value_for(const Shape& shape, const Place& place) {
  if (shape.kind == Kind::boolean) return flag_for(shape, place);
  if (!shape.outcome.empty() && place.is_at_the_top)
    return shape.kind == Kind::text ? Json(shape.outcome)
                                    : Json(static_cast<int>(number_in(shape.outcome).value_or(0)));
  if (!shape.choices.empty()) {
    // A field that may be anything keeps its own value too, for the last of its items.
    const bool is_open = !shape.is_enumeration && shape.meaning != word && shape.meaning != outcome;
    const std::size_t turn = static_cast<std::size_t>(std::max<std::int64_t>(place.item - 1, 0)) %
                             (shape.choices.size() + (is_open ? 1 : 0));
    if (turn < shape.choices.size())
      return shape.kind == Kind::text ? Json(shape.choices[turn]) : json_in(shape.choices[turn]);
  }
  if (shape.kind == Kind::text) {
    const bool needs_example = shape.meaning == plain || shape.meaning == word;
    return needs_example && !shape.example.empty() ? Json(shape.example) : text_for(shape, place);
  }
  if (shape.meaning == previous || (shape.meaning == next && !flag_for(shape, place)))
    return nullptr;
  double number = number_for(shape, place);
  number = std::max(std::min(number, shape.most.value_or(number)), shape.least.value_or(-1e15));
  if (shape.kind == Kind::integer || std::trunc(number) == number)
    return static_cast<std::int64_t>(std::clamp(number, -1e15, 1e15));
  return std::round(number * 100) / 100;
}

std::string date_text(std::string_view pattern, std::int64_t seconds) {
  const std::tm time = fmt::gmtime(static_cast<std::time_t>(seconds));
  std::string text;
  bool is_quoted = false;
  for (std::size_t at = 0; at < pattern.size();) {
    const char letter = pattern[at];
    const bool is_a_part = !is_quoted && absl::ascii_isalpha(static_cast<unsigned char>(letter));
    const std::size_t end =
        is_a_part ? std::min(pattern.find_first_not_of(letter, at), pattern.size()) : at + 1;
    if (letter == '\'') {
      is_quoted = !is_quoted;
    } else {
      text += is_a_part ? date_part(letter, end - at, time) : std::string(1, letter);
    }
    at = end;
  }
  return text;
}

bool is_date_pattern(std::string_view text) {
  static const RE2 pattern("([yYuMLdEHhkmsSaZXzT ,./:-]|'[^']*'){4,40}");
  const auto has = [text](std::string_view part) { return text.find(part) != std::string::npos; };
  return (has("yy") || has(":mm")) &&
         RE2::FullMatch(re2::StringPiece(text.data(), text.size()), pattern);
}

std::vector<std::string> date_patterns_with(const std::vector<std::string>& own) {
  constexpr std::size_t max_patterns = 16;
  std::vector<std::string> all;
  const auto add = [&all](std::string_view pattern) {
    if (all.size() < max_patterns && std::ranges::count(all, pattern) == 0)
      all.emplace_back(pattern);
  };
  for (const std::string& pattern : own) {
    if (pattern.starts_with(iso_day)) add(pattern);
  }
  for (const std::string_view pattern : std::initializer_list<std::string_view>{
           iso_moment, iso_day, "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd'T'HH:mm:ss"})
    add(pattern);
  // Those with a weekday are mostly an HTTP client's own.
  for (const std::string& pattern : own) {
    if (!pattern.starts_with('E')) add(pattern);
  }
  add("HH:mm");
  add("EEE, dd MMM yyyy HH:mm:ss Z");
  std::ranges::for_each(own, add);
  return all;
}

std::string web_token(const std::string& claims) {
  Json payload = json_in(claims);
  payload.update({{"iat", start_seconds}, {"exp", start_seconds + whole_year}});
  return fmt::format("{}.{}.c2lnbmF0dXJl",
                     absl::WebSafeBase64Escape(R"({"alg":"RS256","typ":"JWT"})"),
                     absl::WebSafeBase64Escape(text_of(payload)));
}

std::string picture_url(std::int64_t item) {
  return fmt::format("https://pictures.example.com/picture-{}.png", item);
}

std::string picture_for(std::string_view name) {
  constexpr png_uint_32 side = 64;
  const Fingerprint colours = fingerprint(name);
  std::vector<std::uint8_t> pixels;
  for (png_uint_32 at = 0; at < side * side; ++at) {
    const int shift = at / side < side / 2 ? 0 : 24;
    for (const int channel : {0, 8, 16})
      pixels.push_back(static_cast<std::uint8_t>(colours >> (shift + channel) | 0x40));
  }
  png_image header{
      .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&header, png.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    throw std::bad_alloc();
  png.resize(size);
  return png;
}

}  // namespace capuchin
