// Translates by hand: dex_to_jar [--repeatable] PLATFORM_INDEX REDIRECTS OUT.jar (APK | DEX...)
// It lists what failed, and then exits with 1.

#include <fmt/core.h>

#include <exception>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "package/apk.h"
#include "translate/translate.h"

namespace capuchin {
namespace {

std::vector<Bytes> read_images(std::span<const std::string_view> paths) {
  std::vector<Bytes> images;
  for (const std::string_view path : paths) {
    if (path.ends_with(".dex")) {
      const MappedFile file(path);
      images.emplace_back(file.bytes().begin(), file.bytes().end());
    } else {
      for (auto& image : read_apk(path).dex) images.push_back(std::move(image.bytes));
    }
  }
  return images;
}

int run(std::span<const std::string_view> arguments) {
  const bool repeatable = !arguments.empty() && arguments.front() == "--repeatable";
  if (repeatable) arguments = arguments.subspan(1);
  if (arguments.size() < 4) {
    fmt::print(
        stderr,
        "usage: dex_to_jar [--repeatable] PLATFORM_INDEX REDIRECTS OUT.jar (APK | DEX...)\n");
    return 2;
  }
  const std::vector<Bytes> images = read_images(arguments.subspan(3));
  const std::filesystem::path out = std::filesystem::absolute(arguments[2]);
  const TemporaryFolder cache(out.parent_path());
  const translate::Translation translation =
      translate::translate_app({.dex_images = {images.begin(), images.end()},
                                .platform_index = arguments[0],
                                .redirects = arguments[1],
                                .cache_folder = cache.path(),
                                .repeatable_statics = repeatable});
  rename(translation.jar, out);
  for (const std::string& failure : translation.failures) fmt::print("failed: {}\n", failure);
  fmt::print("{} classes, {} methods, {} probes\n", translation.probes.class_count(),
             translation.probes.method_count(), translation.probes.probe_count());
  return translation.failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  try {
    return capuchin::run(std::vector<std::string_view>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    fmt::print(stderr, "dex_to_jar: {}\n", error.what());
    return 2;
  }
}
