#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <pugixml.hpp>
#include <sstream>
#include <string>

#include "base/text.h"

namespace capuchin {

struct XmlAttribute {
  template <typename Value>
  XmlAttribute(const char* key, const Value& given)
      : name(key), value(printable_lines(fmt::format("{}", given))) {}

  const char* name;
  std::string value;
};

inline pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                                  std::initializer_list<XmlAttribute> attributes,
                                  std::string_view text = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const XmlAttribute& attribute : attributes)
    element.append_attribute(attribute.name) = attribute.value.c_str();
  if (!text.empty()) element.text() = printable_lines(text).c_str();
  return element;
}

inline std::string text_of(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace capuchin
