#pragma once

#include <filesystem>

#include "package/shared_libraries.h"

namespace capuchin {

// The index, in the runtime folder, of the classes that Android gives this app.
inline std::filesystem::path platform_index_of(const Apk& apk,
                                               const std::filesystem::path& runtime) {
  return runtime / (gets_apache_http(apk) ? "platform-apache.index" : "platform.index");
}

}  // namespace capuchin
