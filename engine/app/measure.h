#pragma once

#include "model/code/app_code.h"
#include "model/code/coverage.h"
#include "package/mapping.h"
#include "translate/probe_table.h"

namespace capuchin {

// Fills in the marks of the code, and their history. With a `mapping`, code counts where its source
// has it, even if it was inlined elsewhere.
void measure_code(const translate::ProbeTable& table, const ProbeHits& hits, const AppCode& code,
                  const Mapping* mapping, Coverage& coverage);

}  // namespace capuchin
