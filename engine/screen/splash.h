#pragma once

#include "screen/screen_state.h"

namespace capuchin {

// It has no widget; or none but a text or two, or a picture or page that fills it.
bool may_be_splash(const Screen& screen, const ScreenState& state);

}  // namespace capuchin
