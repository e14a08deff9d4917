#pragma once

#include "report/presentation.h"

namespace capuchin {

// Prints the reason if the test is not complete, and then the summary.
ExitCode tell_verdict(const Report& report, const Presentation& presentation);

}  // namespace capuchin
