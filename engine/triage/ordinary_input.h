#pragma once

#include <functional>
#include <span>

#include "triage/minimize.h"

namespace capuchin {

// A trace that shows the same bug with as little rare input (oracles/rare_input.h) as could be
// found. `screens` are those on which the steps were taken. The likeliest way to do without all of
// it is tried even if `exhausted`.
Trace with_ordinary_input(Trace trace, std::span<const Screen> screens, const Attempt& attempt,
                          const std::function<bool()>& exhausted);

}  // namespace capuchin
