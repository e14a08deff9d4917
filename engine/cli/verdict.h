#pragma once

#include "report/presentation.h"

namespace capuchin {

// Prints the summary, and the reason if there is no verdict.
ExitCode tell_verdict(const Report& report, const Presentation& presentation);

}  // namespace capuchin
