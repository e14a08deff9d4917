#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "package/manifest.h"

namespace capuchin {

struct DexImage {
  std::string name;  // "classes.dex", "classes2.dex", ...
  Bytes bytes;
};

// lib/ABI/NAME
struct NativeLibrary {
  std::string abi;
  std::string name;

  bool operator==(const NativeLibrary&) const = default;
};

struct Apk {
  std::filesystem::path path;  // as it was given
  std::string sha256;          // of the whole file
  Manifest manifest;
  std::vector<DexImage> dex;  // never empty; in the order in which Android looks for a class
  std::vector<NativeLibrary> native_libraries;
  std::string toolkit;  // "Flutter", "React Native" or "Unity" if it carries that, else empty
};

// Throws BadInput, with one line that names the file, unless it is a base APK with code.
Apk read_apk(const std::filesystem::path& path);

}  // namespace capuchin
