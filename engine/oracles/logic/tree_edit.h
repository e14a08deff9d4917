#pragma once

#include <optional>
#include <vector>

#include "oracles/views/layout.h"

namespace capuchin {

// A view that has gone, come or changed.
struct Effect {
  std::optional<View> before;
  std::optional<View> after;

  const View& view() const { return after ? *after : before.value(); }
};

// The fewest edits that make one tree of the other, by Zhang and Shasha's algorithm; but only those
// of views that are shown. A view can change, but not into one with another role.
std::vector<Effect> effects_between(const Layout& first, const Layout& second);

}  // namespace capuchin
