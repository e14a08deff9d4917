#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/events/event.h"
#include "package/manifest.h"
#include "screen/screen_pattern.h"

// Checks the user's names against the manifest. Each throws BadInput, beginning with `place`.
namespace capuchin {

// The pattern for one or more of the app's activities.
ScreenPattern activity_named(const std::string& name, const Manifest& manifest,
                             std::string_view place);

// The full names that "CAMERA", "android.permission.READ_*" or "all" stand for.
std::vector<std::string> permissions_named(const std::string& name, const Manifest& manifest,
                                           std::string_view place);

// Opens the link in the activity that the manifest has for it.
Event opening(const std::string& link, const Manifest& manifest, std::string_view place);

}  // namespace capuchin
