#pragma once

#include <filesystem>
#include <vector>

#include "package/zip.h"

namespace capuchin {

constexpr auto bundled_mapping = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map";

// Writes an APK for each module of an app bundle (.aab) into `folder`, and returns them. Throws
// BadInput, or Error if aapt2 is missing.
std::vector<std::filesystem::path> write_module_apks(const ZipArchive& bundle,
                                                     const std::filesystem::path& folder);

}  // namespace capuchin
