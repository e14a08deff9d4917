#pragma once

#include <cstdint>
#include <vector>

#include "dex/code/code.h"
#include "translate/probe_table.h"

namespace capuchin::translate {

// What `add_probes` would add, in the order of the probes' numbers. Needs `separate_outcomes`.
std::vector<Probe> describe_probes(const dex::Code& code);

// Starts each block with a call of Probes.hit, and returns the first number that it did not use.
std::uint32_t add_probes(dex::Code& code, std::uint32_t first_number);

// Makes every round of every loop call Work.tick, and the handlers of its method Work.caught.
void add_loop_ticks(dex::Code& code);

}  // namespace capuchin::translate
