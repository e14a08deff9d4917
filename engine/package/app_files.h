#pragma once

#include <filesystem>
#include <vector>

#include "package/apk.h"

namespace capuchin {

// An app as the user has it.
struct AppFiles {
  // An APK; an .aab, .apks, .xapk or .apkm; or a folder with a base and its splits.
  std::filesystem::path path;
  std::vector<std::filesystem::path> splits;
};

// Goes by the content, not the name. What must be unpacked is kept under `cache`. Throws BadInput,
// with one line that names the file.
Apk read_app(const AppFiles& given, const std::filesystem::path& cache);

}  // namespace capuchin
