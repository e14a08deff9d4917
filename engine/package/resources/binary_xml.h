#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "package/resources/chunk.h"

namespace capuchin {

struct XmlAttribute {
  // Android knows its own attributes by id alone, so shrinkers may strip or change their names.
  std::uint32_t id = 0;
  std::string name;  // only of an attribute that has no id
  ResourceValue value;
};

struct XmlElement {
  std::string name;
  std::vector<XmlAttribute> attributes;
  std::vector<XmlElement> children;
};

// Gives the root element, without text nodes. Throws BadInput, which calls the file `what`.
XmlElement parse_binary_xml(ByteView bytes, std::string_view what);

}  // namespace capuchin
