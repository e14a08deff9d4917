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

// One APK, or a whole app with its splits.
struct Apk {
  std::filesystem::path path;  // as it was given
  std::string sha256;          // of what was given
  Manifest manifest;
  std::vector<DexImage> dex;  // in the order in which Android looks for a class
  std::vector<NativeLibrary> native_libraries;
  std::string toolkit;  // "Flutter", "React Native" or "Unity" if it carries that, else empty
  std::uint64_t unpacked_bytes = 0;
  // To install, the base first. With splits, they are the only APKs in one folder.
  std::vector<std::filesystem::path> files;
  std::filesystem::path mapping;      // R8's, if it came with one
  std::vector<std::string> left_out;  // what came with it, and is not installed
};

// Reads a base or a split. Throws BadInput, with one line that names the file.
Apk read_apk_part(const std::filesystem::path& path);

// The same, but only for a base APK with code that needs no split.
Apk read_apk(const std::filesystem::path& path);

// Throws BadInput unless it is a base APK with code, which has been given the splits it needs.
void require_whole_app(const Apk& apk);

}  // namespace capuchin
