#pragma once

#include <cstdint>

namespace capuchin {

// How far `independence` has got.
struct MutantTally {
  std::uint64_t seeds = 0;
  std::uint64_t started = 0;
  std::uint64_t finished = 0;  // their insertion led back, and all their steps could be taken
  std::uint64_t skipped = 0;   // they began like one that could not be taken
};

}  // namespace capuchin
