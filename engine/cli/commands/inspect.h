#pragma once

#include <iosfwd>
#include <optional>

#include "model/code/callback_map.h"
#include "model/code/intent_map.h"
#include "package/apk.h"

namespace capuchin {

struct Analyses {
  IntentMap intents;
  std::optional<CallbackMap> callbacks;  // they cannot be found without Android's own classes
};

// `capuchin inspect`: prints what can be read from an APK without running it. Throws BadInput
// before it has printed anything.
void inspect(const Apk& apk, const Analyses& analyses, bool json, std::ostream& out);

}  // namespace capuchin
