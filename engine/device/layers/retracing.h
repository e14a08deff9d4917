#pragma once

#include <functional>
#include <memory>

#include "device/device.h"
#include "package/mapping.h"

namespace capuchin {

// A device whose crashes and views are as the source has them. `in_source` does that for a crash.
// The mapping, if there is one, must outlive the device.
std::unique_ptr<Device> with_retracing(std::unique_ptr<Device> device, const Mapping* mapping,
                                       std::function<Crash(Crash)> in_source);

}  // namespace capuchin
