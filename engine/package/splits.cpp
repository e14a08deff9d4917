#include "package/splits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "model/api_level.h"

namespace capuchin {
namespace {

std::string file_of(const Apk& part) { return part.path.filename().string(); }

int fitness_of(const Apk& part) {
  const int level = part.manifest.min_sdk;
  return level <= oldest_api_level ? level : -level;
}

template <typename Item>
void append(std::vector<Item>& all, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(all));
}

void add_manifest(Manifest& whole, const Manifest& split) {
  for (const Component& component : split.components) {
    if (std::ranges::count(whole.components, component.name, &Component::name) == 0)
      whole.components.push_back(component);
  }
  append(whole.required_split_types, split.required_split_types);
  append(whole.split_types, split.split_types);
}

}  // namespace

Apk join_splits(std::vector<Apk> parts) {
  std::map<std::string, Apk> by_name;  // the base sorts first
  for (Apk& part : parts) {
    const auto known = by_name.find(part.manifest.split);
    if (known == by_name.end()) {
      const std::string name = part.manifest.split;
      by_name.emplace(name, std::move(part));
      continue;
    }
    const Manifest& other = known->second.manifest;
    if (other.package != part.manifest.package ||
        other.version_code != part.manifest.version_code ||
        other.debuggable != part.manifest.debuggable) {
      throw BadInput(fmt::format("{} and {} are of different apps or builds",
                                 file_of(known->second), file_of(part)));
    }
    if (fitness_of(part) > fitness_of(known->second)) known->second = std::move(part);
  }
  if (!by_name.contains("")) throw BadInput("there is no base APK, only splits");

  Apk whole = std::move(by_name.at(""));
  for (auto& [name, split] : by_name) {
    if (name.empty()) continue;
    if (split.manifest.package != whole.manifest.package ||
        split.manifest.version_code != whole.manifest.version_code) {
      throw BadInput(fmt::format("{} is a split of another app or version than {}", file_of(split),
                                 file_of(whole)));
    }
    for (const std::string& used : split.manifest.used_splits) {
      if (!by_name.contains(used)) {
        throw BadInput(fmt::format("{} needs the split {:?}, which is missing", file_of(split),
                                   used.substr(0, 100)));
      }
    }
    add_manifest(whole.manifest, split.manifest);
    for (DexImage& image : split.dex) image.name = name + "/" + image.name;
    append(whole.dex, std::move(split.dex));
    append(whole.native_libraries, std::move(split.native_libraries));
    append(whole.files, std::move(split.files));
    if (whole.toolkit.empty()) whole.toolkit = split.toolkit;
  }
  return whole;
}

}  // namespace capuchin
