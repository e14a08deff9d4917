#pragma once

#include <optional>
#include <vector>

namespace capuchin {

// The lines of a method in the order of its code.
using LineOrder = std::vector<int>;

// Kotlin numbers inlined code on from the end of its file, and R8 drops the map of those numbers.
// This estimates the first of them, given the file's methods: code jumps far ahead to such a line,
// and comes back. Empty if there seems to be none.
std::optional<int> first_inlined_line(const std::vector<LineOrder>& methods);

}  // namespace capuchin
