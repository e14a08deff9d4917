#pragma once

#include <algorithm>
#include <string_view>

#include "package/apk.h"

namespace capuchin::ownership {

// D8 and R8 each leave a string in the dex files that they write, with their settings as JSON.
inline bool has_marker(const Apk& apk, std::string_view tool, std::string_view setting = "") {
  return std::ranges::any_of(apk.dex, [&](const DexImage& image) {
    const std::string_view bytes = as_text(image.bytes);
    const std::size_t start = bytes.find(tool);
    return start != std::string_view::npos &&
           bytes.substr(start, bytes.find('\0', start) - start).find(setting) !=
               std::string_view::npos;
  });
}

inline bool is_optimised_by_r8(const Apk& apk) {
  return has_marker(apk, "~~R8{", R"("compilation-mode":"release")");
}

inline bool is_debug_build_of_d8(const Apk& apk) {
  return apk.manifest.debuggable && has_marker(apk, "~~D8{") && !has_marker(apk, "~~R8{");
}

}  // namespace capuchin::ownership
