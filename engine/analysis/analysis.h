#pragma once

#include <functional>
#include <string_view>

#include "model/intent_map.h"
#include "package/apk.h"

// Finds out, without running it, how an app's components are entered. docs/links.md describes it.
namespace capuchin::analysis {

// What the manifest alone tells.
IntentMap declared_doors(const Manifest& manifest);

// The same app always gives the same map. Throws BadInput if it is damaged, and Error once
// `is_cancelled`.
IntentMap analyse(const Apk& apk, const std::function<bool()>& is_cancelled = [] { return false; });

// Changes whenever the analysis does.
std::string_view version();

}  // namespace capuchin::analysis
