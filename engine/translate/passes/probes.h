#pragma once

#include <cstdint>
#include <vector>

#include "dex/code.h"
#include "translate/probe_table.h"

namespace capuchin::translate {

// Starts each block with a call of Probes.hit, and describes the probes in the order of their
// numbers, which count up from `first_number`. Needs `separate_outcomes`.
std::vector<Probe> add_probes(dex::Code& code, std::uint32_t first_number);

// Makes every round of every loop call Work.tick.
void add_loop_ticks(dex::Code& code);

}  // namespace capuchin::translate
