#pragma once

#include <string>

#include "report/presentation.h"

namespace capuchin {

// The report for a terminal.
std::string summary(const Report& report, const Presentation& presentation, bool colour = false);

}  // namespace capuchin
