#pragma once

#include <string>

#include "report/presentation.h"

namespace capuchin {

// One page with its pictures inside. It has no script, and loads nothing.
std::string report_html(const Report& report, const Presentation& presentation);

}  // namespace capuchin
