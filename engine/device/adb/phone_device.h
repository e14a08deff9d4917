#pragma once

#include <functional>
#include <memory>

#include "device/adb/phone.h"

namespace capuchin {

// A device that is the phone, which must outlive it. Several may share one, if each installs before
// it is used again. `abandon` is asked before each event.
std::unique_ptr<Device> make_phone_device(Phone& phone, bool with_agent,
                                          std::function<bool()> abandon);

}  // namespace capuchin
