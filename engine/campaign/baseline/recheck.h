#pragma once

#include <vector>

#include "campaign/exploration.h"
#include "execute/replay.h"
#include "triage/triage_queue.h"

namespace capuchin {

// Whether a replay of an old finding's steps has led to its bug, whatever id that has by now.
bool shows_again(const SavedFinding& old, const Replay& result, const AppCode& code);

// Takes the steps of the baseline's findings again, in their order, until `is_late`. A crash on
// the way is a discovery, and the queue takes over the old verdict on a bug that is still there.
// Throws Abandoned.
std::vector<Recheck> recheck_baseline(std::span<const std::unique_ptr<Device>> devices,
                                      const RunContext& context, TriageQueue& queue,
                                      const std::function<bool()>& is_late);

}  // namespace capuchin
