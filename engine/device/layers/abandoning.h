#pragma once

#include <functional>
#include <memory>

#include "device/device.h"

namespace capuchin {

// A device that throws Abandoned instead of taking a step, once `abandon` holds. A back end asks
// only while it is silent, which in a long replay of quick steps it never is.
std::unique_ptr<Device> with_abandoning(std::unique_ptr<Device> device,
                                        std::function<bool()> abandon);

}  // namespace capuchin
