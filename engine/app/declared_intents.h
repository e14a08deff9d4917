#pragma once

#include <vector>

#include "model/events/event.h"
#include "package/manifest.h"

namespace capuchin {

// A well-formed intent for each action of each filter by which any app may open one of the app's
// own activities. Left out are those whose right form cannot be known from the manifest.
std::vector<Intent> declared_intents(const Manifest& manifest);

}  // namespace capuchin
