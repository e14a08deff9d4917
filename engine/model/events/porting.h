#pragma once

#include "model/events/sequence.h"

namespace capuchin {

// As a selector's class: any widget with its id and label that takes the event.
constexpr auto any_class = "*";

// The same steps for another back end or screen: their points are scaled, and their targets are
// found whatever their class is called there.
Sequence ported(Sequence sequence, const DeviceSettings& phone);

}  // namespace capuchin
