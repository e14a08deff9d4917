#pragma once

#include <optional>

#include "base/random.h"
#include "explore/screen_state.h"

namespace capuchin {

// One of the actions that look as if they hand in what has been typed.
std::optional<std::size_t> submitting_action(const ScreenState& state, const Screen& screen,
                                             Random& random);

}  // namespace capuchin
