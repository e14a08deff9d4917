#pragma once

#include <filesystem>
#include <functional>

#include "model/intent_map.h"
#include "package/apk.h"

namespace capuchin {

// As analysis::analyse, but once for each app.
IntentMap cached_analysis(
    const Apk& apk, const std::filesystem::path& cache,
    const std::function<bool()>& is_cancelled = [] { return false; });

}  // namespace capuchin
