#pragma once

#include <iosfwd>

#include "model/intent_map.h"
#include "package/apk.h"

namespace capuchin {

// `capuchin inspect`: prints what can be read from an APK without running it. Throws BadInput
// before it has printed anything.
void inspect(const Apk& apk, const IntentMap& map, bool json, std::ostream& out);

}  // namespace capuchin
