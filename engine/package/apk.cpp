#include "package/apk.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/file.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "model/api_level.h"
#include "package/manifest_parser.h"
#include "package/resources/unicode.h"
#include "package/size_limits.h"
#include "package/zip.h"

namespace capuchin {
namespace {

constexpr std::string_view manifest_name = "AndroidManifest.xml";
constexpr std::string_view resources_name = "resources.arsc";

void require_zip(std::string_view content) {
  if (content.empty()) throw BadInput("the file is empty");
  if (content.starts_with("PK")) return;
  if (content.starts_with("dex\n")) throw BadInput("this is a bare dex file, not an APK");
  if (content.starts_with("version https://git-lfs")) {
    throw BadInput("this is a Git LFS pointer, not an APK; run `git lfs pull`");
  }
  throw BadInput("this is not an APK: it is not a zip archive");
}

bool has_entry_ending(const ZipArchive& zip, std::string_view ending) {
  return std::ranges::any_of(zip.entries(),
                             [ending](const auto& entry) { return entry.first.ends_with(ending); });
}

// Goes by the content, since the file's name may say anything.
void require_apk(const ZipArchive& zip) {
  if (zip.contains(manifest_name)) {
    if (zip.contains("classes.jar") && !zip.contains("classes.dex")) {
      throw BadInput("this is an Android library (.aar), not an APK; test an app that uses it");
    }
    return;
  }
  if (has_entry_ending(zip, ".class")) throw BadInput("this is a Java archive (.jar), not an APK");
  throw BadInput(fmt::format("this is a zip archive without {}, not an APK", manifest_name));
}

Manifest read_manifest(const ZipArchive& zip) {
  const Bytes xml = zip.extract(manifest_name, size_limits::manifest);
  if (as_text(xml).starts_with('<')) {
    throw BadInput(fmt::format("this is not a built APK: its {} is plain text", manifest_name));
  }
  const XmlElement root = parse_binary_xml(xml, manifest_name);
  const bool has_table = zip.contains(resources_name);
  const Bytes table = has_table ? zip.extract(resources_name, size_limits::resources) : Bytes();
  const auto parse_at = [&](int level) {
    return parse_manifest(root, has_table ? ResourceTable(table, level) : ResourceTable(), level);
  };
  // Resources and permissions may depend on the level, which the manifest itself decides.
  Manifest manifest = parse_at(oldest_api_level);
  const int level = usual_api_level(manifest.min_sdk, manifest.target_sdk);
  if (level != oldest_api_level) manifest = parse_at(level);
  return manifest;
}

// Android stops at the first number that is missing.
std::vector<DexImage> read_dex_images(const ZipArchive& zip) {
  std::vector<DexImage> images;
  std::vector<std::size_t> limits;
  std::size_t room = size_limits::all_dex;
  for (std::string name = "classes.dex"; zip.contains(name);
       name = fmt::format("classes{}.dex", images.size() + 1)) {
    images.push_back({.name = name});
    limits.push_back(room);
    room -= std::min<std::size_t>(room, zip.entries().at(name).size);
  }
  for_each_index(images.size(),
                 [&](std::size_t i) { images[i].bytes = zip.extract(images[i].name, limits[i]); });
  return images;
}

std::vector<NativeLibrary> list_native_libraries(const ZipArchive& zip) {
  constexpr std::string_view folder = "lib/";
  std::vector<NativeLibrary> libraries;
  for (const auto& [path, entry] : zip.entries()) {
    if (!path.starts_with(folder) || !path.ends_with(".so")) continue;
    if (std::ranges::count(path, '/') != 2) continue;
    const std::size_t slash = path.rfind('/');
    libraries.push_back({.abi = valid_utf8(path.substr(folder.size(), slash - folder.size())),
                         .name = valid_utf8(path.substr(slash + 1))});
  }
  return libraries;
}

// By its files, since a shrinker renames its classes.
std::string find_toolkit(const ZipArchive& zip) {
  constexpr auto marks = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"/libflutter.so", "Flutter"},
      {"/libreactnative.so", "React Native"},
      {"/libreactnativejni.so", "React Native"},
      {"/libunity.so", "Unity"},
  });
  for (const auto& [ending, toolkit] : marks) {
    if (has_entry_ending(zip, ending)) return std::string(toolkit);
  }
  return {};
}

}  // namespace

Apk read_apk_part(const std::filesystem::path& path) {
  const MappedFile file(path);
  try {
    require_zip(as_text(file.bytes()));
    const ZipArchive zip(file.bytes());
    require_apk(zip);
    Manifest manifest = read_manifest(zip);
    const bool has_code = manifest.has_code;
    return {.path = path,
            .sha256 = sha256_hex(file.bytes()),
            .manifest = std::move(manifest),
            .dex = has_code ? read_dex_images(zip) : std::vector<DexImage>(),
            .native_libraries = list_native_libraries(zip),
            .toolkit = find_toolkit(zip),
            .unpacked_bytes = zip.unpacked_bytes(),
            .files = {path}};
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", path.string(), error.what()));
  }
}

void require_whole_app(const Apk& apk) {
  constexpr std::string_view advice =
      "give the folder that holds the base and its splits, or name each split with --split";
  const Manifest& manifest = apk.manifest;
  const auto refuse = [&](std::string_view reason) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), reason));
  };
  if (!manifest.split.empty()) {
    refuse(fmt::format("this is a split APK ({:?}), not a whole app; {}",
                       manifest.split.substr(0, 100), advice));
  }
  for (const std::string& type : manifest.required_split_types) {
    if (std::ranges::count(manifest.split_types, type) == 0) {
      refuse(fmt::format("the app cannot run without its split APK of type {:?}; {}",
                         type.substr(0, 100), advice));
    }
  }
  if (manifest.needs_splits && apk.files.size() == 1) {
    refuse(fmt::format("this is a base APK that cannot run without its split APKs; {}", advice));
  }
  if (!manifest.has_code)
    refuse("this APK has no code to test: its manifest says hasCode=\"false\"");
  if (apk.dex.empty()) refuse("this APK has no code to test: classes.dex is missing");
}

Apk read_apk(const std::filesystem::path& path) {
  Apk apk = read_apk_part(path);
  require_whole_app(apk);
  return apk;
}

}  // namespace capuchin
