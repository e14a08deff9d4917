#include "search/input/text_values.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace capuchin {
namespace {

// android.text.InputType
namespace input {
constexpr int class_mask = 0xf;
constexpr int class_number = 2;
constexpr int class_phone = 3;
constexpr int class_datetime = 4;
constexpr int variation_mask = 0xff0;
constexpr int text_uri = 0x10;
constexpr int text_email = 0x20;
constexpr int text_web_email = 0xd0;
constexpr int datetime_time = 0x20;
constexpr int number_signed = 0x1000;
constexpr int number_decimal = 0x2000;
}  // namespace input

enum class Content : std::uint8_t {
  words,
  number,
  phone,
  date,
  time,
  url,
  email,
  password,
  colour
};

using Words = std::initializer_list<std::string_view>;

constexpr std::size_t very_long = 600;

bool is_named(const Node& field, Words words) {
  std::string name = field.id + " " + field.hint + " " + field.description;
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return std::ranges::any_of(
      words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

bool holds_number(const Node& field) {
  return !field.text.empty() && field.text.find_first_not_of("0123456789.") == std::string::npos;
}

Content content_of(const Node& field) {
  const int variation = field.input_type & input::variation_mask;
  switch (field.input_type & input::class_mask) {
    case input::class_number:
      return Content::number;
    case input::class_phone:
      return Content::phone;
    case input::class_datetime:
      return variation == input::datetime_time ? Content::time : Content::date;
    default:
      break;
  }
  if (field.has(Node::password)) return Content::password;
  if (variation == input::text_email || variation == input::text_web_email ||
      is_named(field, {"mail"})) {
    return Content::email;
  }
  if (variation == input::text_uri || is_named(field, {"url", "http", "server", "link"})) {
    return Content::url;
  }
  if (is_named(field, {"phone"})) return Content::phone;
  if (field.text.starts_with('#') || is_named(field, {"hex"})) return Content::colour;
  if (holds_number(field) || is_named(field, {"amount", "number", "price", "quantity", "weight"})) {
    return Content::number;
  }
  if (is_named(field, {"yyyy", "birth"})) return Content::date;
  return Content::words;
}

std::string one_of(Words values, Random& random) {
  return std::string(*(values.begin() + random.below(values.size())));
}

}  // namespace

std::string valid_text(const Node& field, Random& random) {
  switch (content_of(field)) {
    case Content::number:
      if (field.has(Node::password)) return "1234";
      if ((field.input_type & input::number_decimal) != 0 && random.chance(0.4)) return "2.5";
      return one_of({"1", "2", "5", "17", "23", "137"}, random);
    case Content::phone:
      return "2025550123";
    case Content::date:
      return one_of({"2024-03-15", "03/15/2024"}, random);
    case Content::time:
      return "10:30";
    case Content::url:
      return "https://example.com/";
    case Content::email:
      return "user@example.com";
    case Content::password:
      return "Secret-123";  // always the same, so that "repeat it" matches
    case Content::colour:
      return "#3366cc";
    case Content::words:
      break;
  }
  return one_of({"test", "Apple", "hello world", "a", "Notes 2", "47"}, random);
}

bool takes_any_text(const Node& field) {
  return (field.input_type & input::class_mask) < input::class_number;
}

std::string awkward_text(const Node& field, Random& random) {
  if (random.chance(0.35)) return "";
  switch (field.input_type & input::class_mask) {
    case input::class_number:
      if ((field.input_type & input::number_signed) != 0 && random.chance(0.4)) {
        return one_of({"-1", "-"}, random);
      }
      if ((field.input_type & input::number_decimal) != 0 && random.chance(0.3)) return ".";
      return one_of({"0", "0", "2147483647", "99999999999999999999"}, random);
    case input::class_phone:
      return one_of({"+", "*#", "0"}, random);
    case input::class_datetime:
      return one_of({"0", "99/99/9999", "99:99"}, random);
    default:
      if (random.chance(0.08)) return std::string(very_long, 'w');
      return one_of({" ", "it's \"100%\"", "a/b\\c [(*", "-1", "99999999999999999999",
                     "no such:thing", "Zoë 世界 🙂", "مرحبا שלום"},
                    random);
  }
}

}  // namespace capuchin
