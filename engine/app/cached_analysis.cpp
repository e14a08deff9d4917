#include "app/cached_analysis.h"

#include <fmt/core.h>

#include "analysis/analysis.h"
#include "app/platform_of.h"
#include "base/error.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include "formats/analysis_json.h"
#include "ownership/ownership.h"
#include "translate/platform_index.h"

namespace capuchin {
namespace {

// It is always read back, so that text that JSON cannot hold is the same with a cold cache as with
// a warm one.
std::filesystem::path cached_file(const Apk& apk, const std::filesystem::path& cache,
                                  std::string_view kind, const std::function<std::string()>& make) {
  std::filesystem::path file =
      cache / "analyses" / fmt::format("{}-{:.16}-{}", apk.sha256, analysis::version(), kind);
  try {
    if (!std::filesystem::exists(file)) write_file(file, make());
  } catch (const BadInput& damage) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), damage.what()));
  }
  return file;
}

}  // namespace

IntentMap cached_intents(const Apk& apk, const std::filesystem::path& cache,
                         const std::function<bool()>& is_cancelled) {
  return read_intent_map(cached_file(apk, cache, "intents.json", [&] {
    return intent_map_json(analysis::analyse_intents(apk, is_cancelled));
  }));
}

CallbackMap cached_callbacks(const Apk& apk, const std::filesystem::path& runtime,
                             const std::filesystem::path& cache,
                             const std::function<bool()>& is_cancelled) {
  const translate::PlatformIndex platform(platform_index_of(apk, runtime));
  const std::string kind =
      fmt::format("callbacks-{:x}.json", fingerprint(as_text(platform.bytes())));
  return read_callback_map(cached_file(apk, cache, kind, [&] {
    return callback_map_json(analysis::analyse_callbacks(apk, platform, is_cancelled));
  }));
}

OwnMethods cached_own_methods(const Apk& apk, const std::vector<std::string>& packages,
                              const std::filesystem::path& cache) {
  Fingerprint named = 0;
  for (const std::string& package : packages) named = mixed(named, package);
  const std::string kind = fmt::format("own-methods-{:x}", named);
  return decode_own_methods(read_file(cached_file(
      apk, cache, kind, [&] { return encode(ownership::estimate_own_methods(apk, packages)); })));
}

}  // namespace capuchin
