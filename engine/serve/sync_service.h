#pragma once

#include "device/wire/channel.h"
#include "serve/storage.h"

namespace capuchin::serve {

// `adb push` and `adb pull`.
void serve_sync(Channel& channel, Storage& storage, const Timeout& timeout);

}  // namespace capuchin::serve
