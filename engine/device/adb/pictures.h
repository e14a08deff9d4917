#pragma once

#include <string_view>

#include "device/device.h"

namespace capuchin {

// Paints over parts of a screenshot, and scales it. Gives no picture for what is no PNG.
Picture framed(std::string_view png, const Framing& framing);

}  // namespace capuchin
