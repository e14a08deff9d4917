#pragma once

#include <optional>
#include <span>

#include "model/events/event.h"
#include "oracles/logic/tree_edit.h"

namespace capuchin {

// What some steps have done, in keys that are the same in every seed.
struct EffectSignature {
  Fingerprint subject = 0;  // which view has come, gone or changed
  Fingerprint kind = 0;     // by like steps
  Fingerprint detail = 0;   // with the same texts

  void fields(auto& list) {
    list(1, subject);
    list(2, kind);
    list(3, detail);
  }
};

// Empty if it is not worth a seed: it shows only in a dialog or a menu, or Android would have done
// as much without the app, as it scrolls, types, ticks and fills a spinner.
std::optional<EffectSignature> effect_signature_of(std::span<const Event> steps,
                                                   std::span<const Effect> effects);

}  // namespace capuchin
