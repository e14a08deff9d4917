#include "campaign/cached_analysis.h"

#include <fmt/core.h>

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/file.h"
#include "report/json.h"

namespace capuchin {

IntentMap cached_analysis(const Apk& apk, const std::filesystem::path& cache,
                          const std::function<bool()>& is_cancelled) {
  const std::filesystem::path file =
      cache / "analyses" / fmt::format("{}-{:.16}.json", apk.sha256, analysis::version());
  if (std::filesystem::exists(file)) return read_intent_map(file);
  // Read back, so that text that JSON cannot hold is the same with a cold cache as with a warm one.
  try {
    write_file(file, intent_map_json(analysis::analyse(apk, is_cancelled)));
  } catch (const BadInput& damage) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), damage.what()));
  }
  return read_intent_map(file);
}

}  // namespace capuchin
