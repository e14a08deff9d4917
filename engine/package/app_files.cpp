#include "package/app_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "package/bundle.h"
#include "package/size_limits.h"
#include "package/splits.h"
#include "package/zip_writer.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<fs::path>;

constexpr auto mapping_name = "mapping.txt";

Paths apks_in(const fs::path& folder, std::string_view prefix = "") {
  Paths apks;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const fs::path& path = entry.path();
    if (path.extension() == ".apk" && path.filename().string().starts_with(prefix))
      apks.push_back(path);
  }
  std::ranges::sort(apks);
  return apks;
}

void require_few(std::size_t apks) {
  if (apks > size_limits::apks)
    throw BadInput(fmt::format("it has more than the limit of {} APKs", size_limits::apks));
}

Apk joined(const Paths& files) {
  require_few(files.size());
  std::vector<Apk> parts;
  std::uint64_t unpacked = 0;
  std::uint64_t code = 0;
  for (const fs::path& file : files) {
    const Apk& part = parts.emplace_back(read_apk_part(file));
    unpacked += part.unpacked_bytes;
    for (const DexImage& image : part.dex) code += image.bytes.size();
    if (unpacked > size_limits::unpacked || code > size_limits::all_dex) {
      throw BadInput(
          fmt::format("its APKs unpack to more than the limit of {} GB, or {} MB of code",
                      size_limits::unpacked >> 30, size_limits::all_dex >> 20));
    }
  }
  return join_splits(std::move(parts));
}

// Java's zip reader refuses what Android's passes over.
bool needs_repacking(const ZipArchive& zip) {
  return std::ranges::any_of(zip.entries(), [](const auto& entry) {
    return entry.second.claims_encryption || !ZipArchive::knows_method_of(entry.second);
  });
}

void place(const fs::path& apk, const fs::path& target) {
  const MappedFile file(apk);
  const ZipArchive zip(file.bytes());
  if (!needs_repacking(zip)) {
    write_file(target, as_text(file.bytes()));
    return;
  }
  ZipWriter out(target);
  for (const auto& [name, entry] : zip.entries()) {
    if (name.ends_with(".obb")) continue;
    try {
      out.add(name, as_text(zip.extract(name, size_limits::packed_file)));
    } catch (const BadInput&) {
      // Packers add such entries to stop tools. No Android can read them, so no app does.
      if (ZipArchive::knows_method_of(entry)) throw;
    }
  }
  std::move(out).finish();
}

// `gather` is given a scratch folder and the app's own, and returns the APKs to choose from.
using Gather = std::function<Paths(const fs::path& scratch, const fs::path& folder)>;

// The folder appears by one rename, so it is whole or absent.
Apk installed(const std::string& sha256, const fs::path& cache, const Gather& gather) {
  const fs::path folder = fs::absolute(cache) / "unpacked-1" / sha256;
  if (!fs::exists(folder)) {
    fs::create_directories(folder.parent_path());
    const TemporaryFolder scratch(folder.parent_path());
    const fs::path staging = scratch.path() / "app";
    const Paths chosen = joined(gather(scratch.path(), staging)).files;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      place(chosen[index],
            staging / (index == 0 ? "base.apk" : fmt::format("split_{}.apk", index)));
    }
    std::error_code another_run_was_first;
    fs::rename(staging, folder, another_run_was_first);
  }
  Apk app = joined(apks_in(folder));
  app.sha256 = sha256;
  if (fs::exists(folder / mapping_name)) app.mapping = folder / mapping_name;
  return app;
}

// bundletool adds whole APKs for phones that know no splits, and others for instant apps.
std::vector<std::string_view> apks_of_set(const ZipArchive& set) {
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : set.entries()) {
    if (name.ends_with(".apk") && !name.starts_with("instant/") && !name.starts_with("__MACOSX/"))
      names.push_back(name);
  }
  const auto is_standalone = [](std::string_view name) { return name.starts_with("standalones/"); };
  if (!std::ranges::all_of(names, is_standalone)) std::erase_if(names, is_standalone);
  return names;
}

// No name in the archive becomes a path, so none can lead out of the folder.
Paths unpack_set(const ZipArchive& set, const fs::path& scratch) {
  const std::vector<std::string_view> names = apks_of_set(set);
  require_few(names.size());
  Paths apks;
  for (const std::string_view name : names) {
    std::string plain(name.substr(0, 100));
    std::ranges::replace_if(plain, [](char letter) { return letter == '/' || letter < ' '; }, '_');
    apks.push_back(scratch / std::to_string(apks.size()) / ("_" + plain));
    write_file(apks.back(), as_text(set.extract(name, size_limits::packed_file)));
  }
  return apks;
}

Apk read_archive(const MappedFile& file, const ZipArchive& zip, const fs::path& cache) {
  Apk app =
      installed(sha256_hex(file.bytes()), cache, [&](const auto& scratch, const auto& folder) {
        if (zip.contains(bundled_mapping))
          write_file(folder / mapping_name,
                     as_text(zip.extract(bundled_mapping, size_limits::packed_file)));
        return zip.contains("BundleConfig.pb") ? write_module_apks(zip, scratch)
                                               : unpack_set(zip, scratch);
      });
  for (const auto& [name, entry] : zip.entries()) {
    if (name.ends_with(".obb")) app.left_out.push_back(fmt::format("the expansion file {}", name));
  }
  return app;
}

Apk read_files(const Paths& files, const fs::path& cache) {
  std::vector<std::string> hashes;
  for (const fs::path& file : files) hashes.push_back(sha256_hex(MappedFile(file).bytes()));
  std::ranges::sort(hashes);
  const std::string all = fmt::format("{}", fmt::join(hashes, ""));
  return installed(files.size() == 1 ? all : sha256_hex(as_bytes(all)), cache,
                   [&](const auto&, const auto&) { return files; });
}

// Empty if it is to be read as a plain APK, or refused as one.
std::optional<Apk> read_unless_plain(const AppFiles& given, const fs::path& cache) {
  Paths files = given.splits;
  if (fs::is_directory(given.path)) {
    std::ranges::copy(apks_in(given.path), std::back_inserter(files));
    if (files.empty()) throw BadInput("this folder holds no APK");
    return read_files(files, cache);
  }
  // As `adb pull` leaves them.
  if (files.empty() && given.path.filename() == "base.apk")
    files = apks_in(fs::absolute(given.path).parent_path(), "split_");
  files.push_back(given.path);
  if (files.size() > 1) return read_files(files, cache);

  const MappedFile file(given.path);
  if (!as_text(file.bytes()).starts_with("PK")) return std::nullopt;
  const ZipArchive zip(file.bytes());
  if (zip.contains("AndroidManifest.xml"))
    return needs_repacking(zip) ? std::optional(read_files(files, cache)) : std::nullopt;
  if (!zip.contains("BundleConfig.pb") && apks_of_set(zip).empty()) return std::nullopt;
  return read_archive(file, zip, cache);
}

}  // namespace

Apk read_app(const AppFiles& given, const fs::path& cache) {
  std::optional<Apk> app;
  try {
    app = read_unless_plain(given, cache);
  } catch (const BadInput& error) {
    const std::string name = given.path.string();
    if (std::string_view(error.what()).find(name) != std::string_view::npos) throw;
    throw BadInput(fmt::format("{}: {}", name, error.what()));
  }
  if (!app) return read_apk(given.path);
  app->path = given.path;
  require_whole_app(*app);
  return std::move(*app);
}

}  // namespace capuchin
