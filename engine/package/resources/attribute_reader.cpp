#include "package/resources/attribute_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace capuchin {

using Type = ResourceValue::Type;

ResourceValue AttributeReader::value(const XmlElement& element, Attribute attribute) {
  const auto found = std::ranges::find(element.attributes, static_cast<std::uint32_t>(attribute),
                                       &XmlAttribute::id);
  if (found == element.attributes.end()) return {};
  ResourceValue resolved = resources_.resolve(found->value);
  resolved.text = budget_.charge(std::move(resolved.text));
  return resolved;
}

std::optional<std::string> AttributeReader::text(const XmlElement& element, Attribute attribute) {
  ResourceValue found = value(element, attribute);
  switch (found.type) {
    case Type::string:
      return std::move(found.text);
    case Type::decimal:
      return std::to_string(static_cast<int>(found.data));
    case Type::hexadecimal:
      return fmt::format("{:#x}", found.data);
    case Type::boolean:
      return found.data != 0 ? "true" : "false";
    case Type::real:
      return fmt::format("{:#}", std::bit_cast<float>(found.data));
    default:
      return std::nullopt;
  }
}

std::optional<int> AttributeReader::integer(const XmlElement& element, Attribute attribute) {
  const ResourceValue found = value(element, attribute);
  if (found.is_integer()) return static_cast<int>(found.data);
  int number = 0;
  const char* end = found.text.data() + found.text.size();
  const auto [stop, error] = std::from_chars(found.text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

std::optional<bool> AttributeReader::flag(const XmlElement& element, Attribute attribute) {
  const ResourceValue found = value(element, attribute);
  if (found.is_integer()) return found.data != 0;
  if (found.type != Type::string) return std::nullopt;
  return found.text == "true" || found.text == "TRUE" || found.text == "1";
}

}  // namespace capuchin
