#pragma once

#include "model/finding.h"
#include "oracles/oracle.h"

namespace capuchin {

// What it would be if those steps were confirmed to cause it, and could do without rare input.
Severity severity_if_confirmed(const Violation& violation, const Sequence& steps);

Severity severity_of(const Finding& finding);

}  // namespace capuchin
