#pragma once

#include <string_view>

#include "dex/hierarchy.h"
#include "hashing/part_graph.h"
#include "package/apk.h"
#include "package/mapping.h"

namespace capuchin::hashing {

// By its names in the APK, in UTF-8: "org.example.Main", "onCreate", "(Landroid/os/Bundle;)V".
PartGraph::Key key_of_method(std::string_view class_name, std::string_view name,
                             std::string_view descriptor);

// All parts of the app. Each method uses the manifest. There may be no mapping. Throws BadInput.
PartGraph parts_of(const Apk& apk, const dex::ClassSource& platform, const Mapping* mapping);

}  // namespace capuchin::hashing
