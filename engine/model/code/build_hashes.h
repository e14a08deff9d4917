#pragma once

#include <algorithm>
#include <vector>

#include "base/fingerprint.h"

namespace capuchin {

// A hash for each method, class and resource of one build, which covers its name and its content.
// So a part of another build has changed if its hash is not among these.
struct BuildHashes {
  std::vector<Fingerprint> parts;  // ascending; empty when unknown

  bool contains(Fingerprint part) const { return std::ranges::binary_search(parts, part); }
};

}  // namespace capuchin
