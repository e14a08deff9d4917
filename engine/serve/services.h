#pragma once

#include <functional>
#include <string>

#include "device/wire/channel.h"
#include "serve/command.h"

namespace capuchin::serve {

// What serves one of adb's streams to its end. Null if there is no service of that name: nothing is
// ever forwarded to a port or a socket of the host.
std::function<void(Channel&)> service_named(const std::string& name, const Service& service);

}  // namespace capuchin::serve
