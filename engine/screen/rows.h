#pragma once

#include <optional>
#include <string_view>

#include "model/screen.h"

namespace capuchin {

// The child of a list that the node is, or lies in.
std::optional<std::size_t> row_of(const Window& window, std::size_t node);

// The tallest text of the nearest such row that has one. The first may be a heading or a date.
std::string_view row_name(const Window& window, std::size_t node);

}  // namespace capuchin
