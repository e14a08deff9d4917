#pragma once

#include <vector>

#include "base/random.h"
#include "device/device.h"
#include "model/code/callback_map.h"

namespace capuchin {

// The calls of one turn of a callback: for each view that has it as a listener, for each path, and
// for a few choices of live objects. What a path leaves open gets a preset value.
std::vector<Event> schedule(const Callback& callback, const LiveObjects& live_objects,
                            const Screen& screen, bool solves_arguments, Random& random);

}  // namespace capuchin
