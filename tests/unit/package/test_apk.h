#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/file.h"
#include "package/apk.h"

namespace capuchin::testing {

using Files = std::map<std::string, std::string>;  // content by name

// Appends a little-endian value.
template <typename T>
void put(std::string& bytes, std::type_identity_t<T> value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

struct ZipOptions {
  bool deflate = true;
  bool zip64 = false;
  std::uint16_t flags = 0;
};

std::string make_zip(const Files& files, ZipOptions options = {});

// The text of a manifest of the package org.example.
std::string manifest_xml(std::string_view body, std::string_view attributes = "");

// An app built by aapt2, in a folder of its own.
class TestApk {
 public:
  // `values` holds the insides of <resources> by folder, such as "values-v21".
  explicit TestApk(std::string_view manifest, const Files& values = {},
                   const std::vector<std::string>& link_options = {});

  // What aapt2 built, and a classes.dex that is not real. Tests may change them.
  Files files;

  // Writes `files` as an APK.
  std::filesystem::path write() const;
  Apk read() const { return read_apk(write()); }
  // What `aapt2 dump WHAT` says of `files`.
  std::string dump(const std::string& what) const;

 private:
  TemporaryFolder folder_;
};

// The dex file of these classes. Each starts with a line `.class`.
std::string assembled(const std::string& smali);

}  // namespace capuchin::testing
