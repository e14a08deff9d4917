#pragma once

#include <vector>

#include "execute/trace.h"

namespace capuchin {

// The indices of the fewest of the events in [from, to), in their order, that led from the place
// at `from` to the place at `to`. Two covers are one place only if no page came between them.
std::vector<std::size_t> shortcut(const Trace& trace, std::size_t from, std::size_t to,
                                  Fingerprint StateHashes::* detail);

// The indices in [begin, end), with a shortcut in place of all but the last `kept`. It goes by each
// permission that was granted, since no screen shows that, and by each `pinned` step.
std::vector<std::size_t> short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                        std::size_t kept, Fingerprint StateHashes::* detail,
                                        const std::vector<std::size_t>& pinned = {});

// As if only the events with these ascending indices had been given.
Trace excerpt(const Trace& trace, const std::vector<std::size_t>& indices);

// The events of `short_approach`.
std::vector<Event> with_short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                       std::size_t kept, Fingerprint StateHashes::* detail);

}  // namespace capuchin
