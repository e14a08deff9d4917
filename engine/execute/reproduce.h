#pragma once

#include "execute/replay.h"

namespace capuchin {

// Replays the steps. If some are inserted and the app lives, it also takes them without those, and
// the signature is what differs; or the result is that other run, if it crashes. The device is then
// at the end of any of these runs.
Replay reproduce(const Sequence& sequence, Device& device, const AppCode& code, MissPolicy policy);

}  // namespace capuchin
