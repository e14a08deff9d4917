#pragma once

#include "saved/saved_run.h"

namespace capuchin {

// Gives the report its walls, and a reason if the run has stayed at one or has not got as far as
// required. It is not saved, since a later or a merged run may get further.
void judge_progress(SavedRun& run);

}  // namespace capuchin
