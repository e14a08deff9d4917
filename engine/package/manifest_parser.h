#pragma once

#include "package/manifest.h"
#include "package/resources/binary_xml.h"
#include "package/resources/resource_table.h"

namespace capuchin {

// Applies the defaults of Android's installer at `api_level`. A manifest without a package, or with
// a component that the installer could not name, is BadInput.
Manifest parse_manifest(const XmlElement& root, const ResourceTable& resources, int api_level);

}  // namespace capuchin
