#pragma once

#include <iosfwd>

#include "package/apk.h"

namespace capuchin {

// `capuchin inspect`: prints what can be read from an APK without running it. Throws BadInput
// before it has printed anything.
void inspect(const Apk& apk, bool json, std::ostream& out);

}  // namespace capuchin
