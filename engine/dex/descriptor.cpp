#include "dex/descriptor.h"

#include <algorithm>
#include <cstdint>

namespace capuchin::dex {
namespace {

constexpr char32_t replacement_character = 0xfffd;

// Takes one UTF-16 unit from the front of modified UTF-8.
char32_t take_unit(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xc0 || lead >= 0xf0) return replacement_character;
  char32_t unit = lead & (lead < 0xe0 ? 0x1f : 0x0f);
  for (int left = lead < 0xe0 ? 1 : 2; left > 0; --left) {
    if (text.empty() || starts_character(text.front())) return replacement_character;
    unit = unit << 6 | (text.front() & 0x3f);
    text.remove_prefix(1);
  }
  return unit;
}

char32_t take_code_point(std::string_view& text) {
  const char32_t unit = take_unit(text);
  if (unit < 0xd800 || unit > 0xdfff) return unit;
  if (unit >= 0xdc00 || text.empty()) return replacement_character;
  std::string_view rest = text;
  const char32_t low = take_unit(rest);
  if (low < 0xdc00 || low > 0xdfff) return replacement_character;
  text = rest;
  return 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
}

void append_utf8(std::string& out, char32_t point) {
  if (point < 0x80) {
    out += static_cast<char>(point);
    return;
  }
  const int trailing = 1 + static_cast<int>(point >= 0x800) + static_cast<int>(point >= 0x10000);
  out += static_cast<char>(0xff80U >> trailing | point >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | (point >> (6 * i) & 0x3f));
  }
}

}  // namespace

bool is_type_descriptor(std::string_view text) {
  const std::size_t dimensions = text.find_first_not_of('[');
  if (dimensions > 255) return false;
  text.remove_prefix(dimensions);
  if (text == "V") return dimensions == 0;
  if (text.size() == 1) return text.find_first_of("ZBSCIJFD") == 0;
  return text.size() > 2 && text.front() == 'L' && text.back() == ';' &&
         text.find_first_of(";()") == text.size() - 1;
}

std::string_view internal_name(std::string_view descriptor) {
  return descriptor.starts_with('L') ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}

std::string java_name(std::string_view descriptor) {
  std::string name = to_utf8(internal_name(descriptor));
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string descriptor_of(std::string_view class_name) {
  std::string descriptor = std::string("L").append(class_name).append(";");
  std::ranges::replace(descriptor, '.', '/');
  return descriptor;
}

Prototype::Prototype(std::string_view descriptor) {
  std::size_t start = 1;
  while (descriptor[start] != ')') {
    std::size_t last = descriptor.find_first_not_of('[', start);
    if (descriptor[last] == 'L') last = descriptor.find(';', last);
    parameters.push_back(descriptor.substr(start, last + 1 - start));
    start = last + 1;
  }
  result = descriptor.substr(start + 1);
}

std::string_view result_type(std::string_view descriptor) {
  return descriptor.substr(descriptor.rfind(')') + 1);
}

std::string to_utf8(std::string_view modified) {
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  if (std::ranges::all_of(modified, is_ascii)) return std::string(modified);
  std::string out;
  out.reserve(modified.size());
  while (!modified.empty()) append_utf8(out, take_code_point(modified));
  return out;
}

}  // namespace capuchin::dex
