#pragma once

#include <memory>

#include "device/device.h"
#include "package/mapping.h"

namespace capuchin {

// Gives crashes with the names and lines of the source. `mapping` must outlive the device.
std::unique_ptr<Device> with_retracing(std::unique_ptr<Device> device, const Mapping& mapping);

}  // namespace capuchin
