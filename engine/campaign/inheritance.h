#pragma once

#include "campaign/exploration.h"
#include "campaign/triage_desk.h"

namespace capuchin {

// Gives a run that has not begun what the plan's earlier run has found and learnt.
void inherit(const SavedRun& earlier, Fingerprint probe_numbering, const Expedition& expedition,
             TriageDesk& desk);

}  // namespace capuchin
