#include "translate/translate.h"

#include <sstream>

#include "base/hash.h"
#include "dex/files.h"
#include "translate/pipeline.h"
#include "translate/platform_index.h"
#include "translate/sources_hash.h"

namespace capuchin::translate {
namespace {

// A cache entry. Each file appears whole, and runs that overlap write the same bytes.
struct Entry {
  explicit Entry(const std::filesystem::path& folder)
      : jar(folder / "classes.jar"), probes(folder / "probes"), failures(folder / "failures.txt") {}

  bool is_complete() const {
    std::error_code ignored;
    return exists(jar, ignored) && exists(probes, ignored) && exists(failures, ignored);
  }

  std::filesystem::path jar, probes, failures;
};

std::string cache_key(const Request& request, const PlatformIndex& platform,
                      std::string_view redirects) {
  std::string hashes(sources_hash);
  hashes += request.repeatable_statics ? '1' : '0';
  hashes += sha256_hex(platform.bytes());
  hashes += sha256_hex(as_bytes(redirects));
  for (const ByteView image : request.dex_images) hashes += sha256_hex(image);
  return sha256_hex(as_bytes(hashes)).substr(0, 32);
}

// Android lets an app add classes to java.*, and D8 does so. A JVM does not, so they go to java$.*.
void move_out_of_java_packages(std::vector<dex::DexFile>& files, const PlatformIndex& platform) {
  constexpr std::string_view forbidden = "Ljava/";
  std::map<std::string_view, std::string> new_names;
  for (const dex::DexFile& file : files) {
    for (std::uint32_t i = 0; i < file.class_count(); ++i) {
      const std::string_view type = file.class_descriptor(i);
      if (!type.starts_with(forbidden) || platform.header(type)) continue;
      new_names[type] = fmt::format("Ljava$/{}", type.substr(forbidden.size()));
    }
  }
  if (new_names.empty()) return;
  for (dex::DexFile& file : files) file.rename_classes(new_names);
}

void fill(const Entry& entry, const Request& request, const PlatformIndex& platform,
          const Redirects& redirects) {
  std::vector<dex::DexFile> files = dex::read_files(request.dex_images);
  move_out_of_java_packages(files, platform);
  ZipWriter jar(entry.jar);
  const TranslatedFiles translated = translate_classes(dex::Hierarchy(files, platform), redirects,
                                                       request.repeatable_statics, jar);
  std::string failures;
  for (const std::string& line : translated.failures) failures.append(line).push_back('\n');
  std::move(jar).finish();
  write_file(entry.probes, translated.probe_table);
  write_file(entry.failures, failures);
}

std::vector<std::string> read_lines(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::istringstream text(read_file(path));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

}  // namespace

Translation translate_app(const Request& request) {
  const PlatformIndex platform(request.platform_index);
  const std::string redirects = read_file(request.redirects);
  const Entry entry(request.cache_folder / "translations" /
                    cache_key(request, platform, redirects));
  const bool from_cache = entry.is_complete();
  if (!from_cache) fill(entry, request, platform, Redirects(redirects));
  return {.jar = entry.jar,
          .probes = ProbeTable(entry.probes),
          .failures = read_lines(entry.failures),
          .from_cache = from_cache};
}

}  // namespace capuchin::translate
