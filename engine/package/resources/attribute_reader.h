#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "package/resources/binary_xml.h"
#include "package/resources/resource_table.h"

namespace capuchin {

// Ids from android.R.attr.
enum class Attribute : std::uint32_t {
  label = 0x01010001,
  name = 0x01010003,
  permission = 0x01010006,
  read_permission = 0x01010007,
  write_permission = 0x01010008,
  has_code = 0x0101000c,
  enabled = 0x0101000e,
  debuggable = 0x0101000f,
  exported = 0x01010010,
  authorities = 0x01010018,
  priority = 0x0101001c,
  mime_type = 0x01010026,
  scheme = 0x01010027,
  host = 0x01010028,
  port = 0x01010029,
  path = 0x0101002a,
  path_prefix = 0x0101002b,
  path_pattern = 0x0101002c,
  target_activity = 0x01010202,
  min_sdk_version = 0x0101020c,
  version_code = 0x0101021b,
  version_name = 0x0101021c,
  target_sdk_version = 0x01010270,
  max_sdk_version = 0x01010271,
  ssp = 0x010103e3,
  ssp_prefix = 0x010103e4,
  ssp_pattern = 0x010103e5,
  version_code_major = 0x01010576,
  is_split_required = 0x01010591,
  path_suffix = 0x0101061e,
  path_advanced_pattern = 0x01010620,
  required_split_types = 0x0101064e,
  split_types = 0x0101064f,
};

// Gives attributes as Android's TypedArray does: references followed, and types converted.
// One that is absent, or whose reference leads nowhere, gives nothing.
class AttributeReader {
 public:
  // `what` names the XML file in errors. Both must outlive the reader.
  AttributeReader(const ResourceTable& resources, std::string_view what)
      : resources_(resources), budget_(what) {}

  std::optional<std::string> text(const XmlElement& element, Attribute attribute);
  std::optional<int> integer(const XmlElement& element, Attribute attribute);
  std::optional<bool> flag(const XmlElement& element, Attribute attribute);

 private:
  ResourceValue value(const XmlElement& element, Attribute attribute);

  const ResourceTable& resources_;
  TextBudget budget_;
};

}  // namespace capuchin
