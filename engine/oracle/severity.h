#pragma once

#include <cstdint>

#include "model/finding.h"

namespace capuchin {

// The gravest first.
enum class Severity : std::uint8_t { error, warning, note };

// What it would be if those steps were confirmed to cause it, and could do without rare input.
Severity severity_if_confirmed(const Crash& crash, const Sequence& steps);

Severity severity_of(const Finding& finding);

}  // namespace capuchin
