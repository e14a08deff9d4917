#include "package/resources/unicode.h"

#include <array>
#include <bit>

namespace capuchin {
namespace {

constexpr char32_t replacement = 0xfffd;

bool is_high_surrogate(char32_t point) { return point >= 0xd800 && point < 0xdc00; }
bool is_low_surrogate(char32_t point) { return point >= 0xdc00 && point < 0xe000; }

void append_utf8(std::string& text, char32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  constexpr std::array<char32_t, 4> lead_marks{0, 0xc0, 0xe0, 0xf0};
  int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(lead_marks[following] | point >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80 | (point >> (6 * following) & 0x3f));
}

std::string encode(std::u32string_view points) {
  std::string text;
  for (std::size_t i = 0; i < points.size(); ++i) {
    char32_t point = points[i];
    if (is_high_surrogate(point) && i + 1 < points.size() && is_low_surrogate(points[i + 1])) {
      point = 0x10000 + ((point - 0xd800) << 10) + (points[++i] - 0xdc00);
    } else if (is_high_surrogate(point) || is_low_surrogate(point) || point > 0x10ffff) {
      point = replacement;
    }
    append_utf8(text, point);
  }
  return text;
}

// Removes the first code point from `text`, which is not empty.
char32_t take_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const int length = std::countl_one(lead);
  if (length == 0) return lead;
  if (length == 1 || length > 4) return replacement;
  char32_t point = lead & (0x7fU >> length);
  for (int i = 1; i < length; ++i) {
    if (text.empty() || (text.front() & 0xc0) != 0x80) return replacement;
    point = point << 6 | (text.front() & 0x3f);
    text.remove_prefix(1);
  }
  return point;
}

}  // namespace

std::string utf8_from_utf16(std::u16string_view text) {
  return encode(std::u32string(text.begin(), text.end()));
}

std::string valid_utf8(std::string_view text) {
  std::u32string points;
  while (!text.empty()) points += take_point(text);
  return encode(points);
}

}  // namespace capuchin
