#pragma once

#include <memory>

#include "device/device.h"
#include "model/secrets.h"

namespace capuchin {

// Types a secret in place of each ${NAME}, and does the reverse to all that comes back, so that
// nothing above ever holds a secret. Pictures have the views that show one painted over.
std::unique_ptr<Device> with_masking(std::unique_ptr<Device> device, Secrets secrets);

}  // namespace capuchin
