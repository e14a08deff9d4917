#pragma once

#include <filesystem>
#include <functional>

#include "model/code/callback_map.h"
#include "model/code/intent_map.h"
#include "model/code/own_methods.h"
#include "package/apk.h"

// As in analysis/analysis.h, but once for each app.
namespace capuchin {

IntentMap cached_intents(
    const Apk& apk, const std::filesystem::path& cache,
    const std::function<bool()>& is_cancelled = [] { return false; });

// `runtime` is the folder that holds the index of Android's classes.
CallbackMap cached_callbacks(
    const Apk& apk, const std::filesystem::path& runtime, const std::filesystem::path& cache,
    const std::function<bool()>& is_cancelled = [] { return false; });

// As `ownership::estimate_own_methods`.
OwnMethods cached_own_methods(const Apk& apk, const std::vector<std::string>& packages,
                              const std::filesystem::path& cache);

}  // namespace capuchin
