#pragma once

#include <vector>

#include "package/apk.h"

namespace capuchin {

// Makes one app of a base and its splits, as an installer would. Of several variants of a part it
// takes the one for the latest Android that this runtime satisfies. Throws BadInput.
Apk join_splits(std::vector<Apk> parts);

}  // namespace capuchin
