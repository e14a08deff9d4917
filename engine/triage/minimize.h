#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search/graph/routes.h"

namespace capuchin {

// Runs the events from a fresh install. If the bug shows, returns those that it took to get there.
using Attempt = std::function<std::optional<Trace>(const std::vector<Event>&)>;

// A trace that shows the same bug in as few steps as could be found before `exhausted`. It slices
// in AppDoctor's three stages: by what made each step possible, by cutting the detours between
// equal screens, also by the `routes` of other episodes, and by removing ever smaller runs of
// steps, until no single one can go. Then it makes each step as plain as the bug allows.
Trace minimize(Trace trace, const Attempt& attempt, const std::function<bool()>& exhausted,
               const Routes& routes = Routes());

}  // namespace capuchin
