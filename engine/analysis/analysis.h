#pragma once

#include <functional>
#include <string_view>

#include "dex/hierarchy.h"
#include "model/code/callback_map.h"
#include "model/code/intent_map.h"
#include "package/apk.h"

// Finds out, without running it, how an app's components are entered and which of its methods
// Android calls. docs/internals/links.md and docs/internals/callbacks.md describe it.
namespace capuchin::analysis {

// What the manifest alone tells.
IntentMap declared_entry_points(const Manifest& manifest);

// The same app always gives the same maps. These throw BadInput if it is damaged, and Error once
// `is_cancelled`.
IntentMap analyse_intents(const Apk& apk, const std::function<bool()>& is_cancelled);
CallbackMap analyse_callbacks(const Apk& apk, const dex::ClassSource& platform,
                              const std::function<bool()>& is_cancelled);

// Changes whenever the analysis does.
std::string_view version();

}  // namespace capuchin::analysis
