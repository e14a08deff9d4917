#pragma once

#include "campaign/exploration.h"
#include "triage/triage_queue.h"

namespace capuchin {

// Gives a run that has not begun what the configuration's earlier run has found and learnt.
void resume(const SavedRun& earlier, Fingerprint probe_numbering, const RunContext& context,
            TriageQueue& queue);

}  // namespace capuchin
